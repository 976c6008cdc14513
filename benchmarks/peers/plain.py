"""The script that people copy, and the baseline of every training ratio. It uses nothing of Traindock's.

python plain.py FOLDER DEVICE    (with train/ and test/ in it, each with a folder for every class)
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import timm
import torch
from torch import nn
from torch.utils.data import DataLoader
from torchvision import datasets, transforms


def main(root: Path, device: str) -> None:
    started = time.perf_counter()
    torch.manual_seed(0)
    resize = transforms.Resize((224, 224))
    augment = [transforms.RandomAffine(0, shear=10, scale=(0.8, 1.2)), transforms.RandomHorizontalFlip()]
    finish = [transforms.ToTensor(), transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))]
    train = datasets.ImageFolder(root / "train", transforms.Compose([resize, *augment, *finish]))
    test = datasets.ImageFolder(root / "test", transforms.Compose([resize, *finish]))

    model: Any = timm.create_model("resnet50.a1_in1k", pretrained=True).requires_grad_(False)
    model.fc = nn.Sequential(nn.Linear(2048, 256), nn.ReLU(), nn.Linear(256, len(train.classes)))
    model.to(device)
    optimizer = torch.optim.Adam(model.fc.parameters(), lr=1e-3)

    model.train()
    for epoch in range(1, 4):
        loss_sum, step_started = 0.0, time.perf_counter()
        for step, (images, labels) in enumerate(DataLoader(train, batch_size=32, shuffle=True), 1):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(images.to(device)), labels.to(device))
            loss.backward()
            optimizer.step()
            loss_sum += loss.item()
            milliseconds = 1000 * (time.perf_counter() - step_started)
            print(f"epoch {epoch} step {step}: {milliseconds:.0f} ms, loss {loss_sum / step:.3f}", file=sys.stderr)
            step_started = time.perf_counter()

    model.eval()
    with torch.no_grad():
        answers = ((model(images.to(device)).argmax(1).cpu(), labels) for images, labels in DataLoader(test, 32))
        right = sum(int((predicted == labels).sum()) for predicted, labels in answers)
    print(json.dumps({"seconds": time.perf_counter() - started, "top1": right / len(test), "precision": "fp32"}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
