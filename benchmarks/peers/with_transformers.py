"""Export a model of the transformers library to ONNX, and print the library's probabilities for some photos.

Usage: with_transformers.py MODEL FOLDER PHOTO...
"""

import json
import shutil
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import AutoImageProcessor, AutoModelForImageClassification
from transformers.image_utils import load_image

name, folder, *photos = sys.argv[1:]
model = AutoModelForImageClassification.from_pretrained(name, attn_implementation="eager", use_kernels=False).eval()
for file in ("config.json", "preprocessor_config.json"):
    shutil.copy(hf_hub_download(name, file), folder)
# The names and the dynamic axes are those of `optimum-cli export onnx`.
axes = {"pixel_values": dict(enumerate(("batch_size", "num_channels", "height", "width"))), "logits": {0: "batch_size"}}
torch.onnx.export(
    model,
    (torch.zeros(1, 3, 224, 224),),
    str(Path(folder) / "model.onnx"),
    input_names=["pixel_values"],
    output_names=["logits"],
    dynamic_axes=axes,
    opset_version=17,
    dynamo=False,
)
answers = {}
for backend in ("pil", "torchvision"):
    processor = AutoImageProcessor.from_pretrained(name, backend=backend)
    with torch.no_grad():
        logits = [model(**processor(load_image(photo), return_tensors="pt")).logits for photo in photos]
    answers[backend] = torch.cat(logits).softmax(1).tolist()
print(json.dumps(answers))
