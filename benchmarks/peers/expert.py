"""What an expert would write by hand: every layer, random crops and flips, and images that grow from 128 to 224 px.

python expert.py FOLDER DEVICE    (with train/ and test/ in it, each with a folder for every class)

It takes bf16 where the device has it. A card also gets loader processes, pinned memory and cuDNN's search.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

import timm
import torch
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader
from torchvision import datasets, transforms

SIZES = (128, 128, 160, 192, 224, 224)


def main(root: Path, device: torch.device) -> None:
    started = time.perf_counter()
    torch.manual_seed(0)
    on_card = device.type != "cpu"
    if device.type == "cuda":
        has_bf16 = torch.cuda.get_device_capability(device) >= (8, 0)
        torch.backends.cudnn.benchmark = True
    else:
        has_bf16 = device.type == "xpu" if on_card else torch.cpu._is_avx512_bf16_supported()
    mixed = torch.autocast(device.type, torch.bfloat16, enabled=has_bf16)
    loading: Any = {"num_workers": min(8, os.cpu_count() or 1), "pin_memory": True} if on_card else {}
    finish = [transforms.ToTensor(), transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))]
    train = datasets.ImageFolder(root / "train")
    test = datasets.ImageFolder(root / "test", transforms.Compose([transforms.Resize((224, 224)), *finish]))
    batches = DataLoader(train, batch_size=32, shuffle=True, drop_last=True, **loading)

    model: Any = timm.create_model("resnet50.a1_in1k", pretrained=True, num_classes=len(train.classes))
    model.to(device, memory_format=torch.channels_last)
    body = [one for name, one in model.named_parameters() if not name.startswith("fc.")]
    optimizer = torch.optim.AdamW([{"params": body}, {"params": model.fc.parameters()}], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [2e-3, 1e-2], len(SIZES) * len(batches))

    for size in SIZES:
        crop = transforms.RandomResizedCrop(size, scale=(0.5, 1), ratio=(1, 2.2))
        train.transform = transforms.Compose([crop, transforms.RandomHorizontalFlip(), *finish])
        for batch in batches:
            images, labels = (one.to(device, non_blocking=True) for one in batch)
            with mixed:
                loss = cross_entropy(
                    model(images.contiguous(memory_format=torch.channels_last)), labels, label_smoothing=0.1
                )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
        print(f"{size} px: loss {loss.item():.3f}", file=sys.stderr)

    model.eval()
    with torch.no_grad(), mixed:
        held_out = DataLoader(test, 64 if on_card else 8, **loading)
        right = sum(int((model(images.to(device)).argmax(1).cpu() == labels).sum()) for images, labels in held_out)
    print(
        json.dumps(
            {
                "seconds": time.perf_counter() - started,
                "top1": right / len(test),
                "precision": "bf16" if has_bf16 else "fp32",
            }
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), torch.device(sys.argv[2]))
