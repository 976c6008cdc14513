"""Write a trained model in formats that run without Traindock."""

from pathlib import Path
from typing import Any

from safetensors.torch import save

from traindock_core.entities import CONFIG, ONNX, WEIGHTS
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.plan import Plan

from .architectures import model_arguments
from .network import Network
from .taps import export_with_taps

MODEL_FILES = (WEIGHTS, CONFIG, ONNX)


def export_network(network: Network, backbone: Backbone, image_size: int, folder: Path) -> bytes:
    """Write a trained network as safetensors and as ONNX, and return its place head. It cannot train afterwards."""
    network.finish()
    weights = {name: value.contiguous() for name, value in network.model.state_dict().items()}
    (folder / WEIGHTS).write_bytes(save(weights))  # by Python, whose errors say when the disk is full
    return export_with_taps(network.pruned_model, backbone.structure.classifier, image_size, folder / ONNX)


def timm_config(backbone: Backbone, plan: Plan) -> dict[str, Any]:
    """Return the part of `config.json` that timm needs to build the trained network."""
    return {
        "architecture": backbone.architecture,
        "num_features": backbone.structure.features,
        "head": plan.head,
        **({"model_args": arguments} if (arguments := model_arguments(backbone, plan.image_size)) else {}),
        "pretrained_cfg": {
            "classifier": backbone.structure.classifier,
            "license": backbone.license,
        },
    }
