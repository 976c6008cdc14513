"""Writing a trained model in forms that need no Traindock."""

import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from safetensors.torch import save
from torch import nn

from traindock_core import images
from traindock_core.backbones import Backbone
from traindock_core.entities import CONFIG, ONNX, WEIGHTS
from traindock_core.formats import FORMAT
from traindock_core.plan import Plan

MODEL_FILES = (WEIGHTS, CONFIG, ONNX)


def export(
    model: nn.Module,
    backbone: Backbone,
    classes: Sequence[str],
    plan: Plan,
    provenance: Mapping[str, object],
    folder: Path,
) -> None:
    # Written by Python, whose errors say when the disk is full.
    (folder / WEIGHTS).write_bytes(save({name: value.contiguous() for name, value in model.state_dict().items()}))
    config = _config(backbone, classes, plan) | {"provenance": provenance}
    (folder / CONFIG).write_text(json.dumps(config, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    with warnings.catch_warnings():
        # The TorchScript exporter is deprecated, but is the only one in torch 2.4 and needs no more packages.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            model,
            (torch.zeros(1, 3, plan.image_size, plan.image_size),),
            str(folder / ONNX),
            input_names=["images"],
            output_names=["logits"],
            dynamic_axes={"images": {0: "batch"}, "logits": {0: "batch"}},
            opset_version=17,
            dynamo=False,
        )


def _config(backbone: Backbone, classes: Sequence[str], plan: Plan) -> dict[str, object]:
    """In the layout of timm's own hub repositories, so that `local-dir:` loads the folder."""
    return {
        "format": FORMAT,
        "architecture": (backbone.weights or backbone.name).partition(".")[0],
        "num_classes": len(classes),
        "num_features": backbone.features,
        "label_names": list(classes),
        "head": plan.head,
        "pretrained_cfg": {
            "input_size": [3, plan.image_size, plan.image_size],
            "interpolation": images.INTERPOLATION,
            "crop_mode": "squash",
            "crop_pct": 1.0,
            "mean": images.MEAN,
            "std": images.STD,
            "num_classes": len(classes),
            "first_conv": backbone.early_stages[0],
            "classifier": backbone.classifier,
            "license": backbone.license,
        },
    }
