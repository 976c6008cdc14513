"""Scores a downloaded model as its user would: `python standalone.py MODEL_FOLDER IMAGE_FOLDER`."""

import json
import sys
from pathlib import Path

import onnxruntime
import timm
import torch
import torchvision
from safetensors.torch import load_file

folder, images = map(Path, sys.argv[1:])
config = json.loads((folder / "config.json").read_bytes())

from_timm = timm.create_model(f"local-dir:{folder}", pretrained=True).eval()
from_torchvision = torchvision.models.resnet50(num_classes=config["num_classes"]).eval()
from_torchvision.load_state_dict(load_file(folder / "model.safetensors"))
session = onnxruntime.InferenceSession(folder / "model.onnx")

transform = timm.data.create_transform(**timm.data.resolve_model_data_config(from_timm))
dataset = torchvision.datasets.ImageFolder(images, transform)
batch, labels = next(iter(torch.utils.data.DataLoader(dataset, len(dataset))))
assert dataset.classes == config["label_names"]

with torch.no_grad():
    logits = {
        "timm": from_timm(batch),
        "torchvision": from_torchvision(batch),
        "onnx": torch.from_numpy(session.run(["logits"], {"images": batch.numpy()})[0]),
    }
assert not any(name.startswith("traindock") for name in sys.modules)
print(json.dumps({name: (values.argmax(1) == labels).float().mean().item() for name, values in logits.items()}))
