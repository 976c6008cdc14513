"""Writing a trained model in forms that need no Traindock."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.torch import save

from traindock_core.backbones import Backbone
from traindock_core.entities import CONFIG, ONNX, WEIGHTS, Agreement
from traindock_core.images import as_input, prepared
from traindock_core.plan import Plan

from ..datasets.stored import Split
from ..deploy.agreement import agreement
from ..deploy.config import write_config
from ..deploy.runners import onnx_runner
from ..deploy.torch_models import export_onnx, torch_runner
from .architectures import model_arguments
from .network import Network

MODEL_FILES = (WEIGHTS, CONFIG, ONNX)
# Few will do, as every probability is compared and not just the best.
_IMAGES_CHECKED = 8


def export(
    network: Network,
    backbone: Backbone,
    plan: Plan,
    validation: Split,
    folder: Path,
    *,
    temperature: float,
    provenance: Mapping[str, object],
    threads: int,
) -> Agreement:
    """Returns how the ONNX file agrees with the model."""
    network.finish()
    model = network.model
    # Written by Python, whose errors say when the disk is full.
    (folder / WEIGHTS).write_bytes(save({name: value.contiguous() for name, value in model.state_dict().items()}))
    export_onnx(network.working, plan.image_size, folder / ONNX)
    how, sample = backbone.preprocessing(plan.image_size), validation.sample(_IMAGES_CHECKED)
    inputs = as_input(np.stack([prepared(sample.read(at), how) for at in range(len(sample))]), how)
    agreed = agreement(onnx_runner(folder / ONNX, threads)(inputs), torch_runner(model)(inputs), "torch")
    timm_needs = {
        "architecture": backbone.architecture,
        "num_features": backbone.anatomy.features,
        "head": plan.head,
        **({"model_args": arguments} if (arguments := model_arguments(backbone, plan.image_size)) else {}),
        "pretrained_cfg": {
            "classifier": backbone.anatomy.classifier,
            "license": backbone.license,
        },
    }
    classes = validation.dataset.manifest.classes
    write_config(
        folder, classes, how, base=timm_needs, temperature=temperature, agreement=asdict(agreed), provenance=provenance
    )
    return agreed
