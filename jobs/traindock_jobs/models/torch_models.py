"""Load, run and export safetensors models with torch in fp32. Every export is checked against these models."""

import warnings
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import timm
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from traindock_core.errors import Invalid

from .architectures import set_module
from .heads import create_head
from .runners import Runner
from .small_models import create_small_model
from .small_networks import SMALL_NETWORKS


def load_model(weights: Path, config: Mapping[str, Any], classes: int) -> nn.Module:
    """Build the architecture that the config names, load its weights, and return it in evaluation mode.

    Only the small networks and timm's own registry are allowed, so a name cannot fetch code or files from elsewhere.
    """
    name = config.get("architecture")
    if not isinstance(name, str) or not (name in SMALL_NETWORKS or (":" not in name and timm.is_model(name))):
        given = f"timm has no architecture {name!r}" if name else "Safetensors do not say what network they are for"
        raise Invalid("unknown_architecture", f"{given}. Set architecture to timm's name for it, such as resnet50.")
    if name in SMALL_NETWORKS:
        model, classifier = create_small_model(SMALL_NETWORKS[name], classes, 0), "fc"
    else:
        pooling = {"global_pool": config["global_pool"]} if isinstance(config.get("global_pool"), str) else {}
        model = timm.create_model(name.partition(".")[0], num_classes=classes, **pooling, **safe_arguments(config))
        classifier = config.get("pretrained_cfg", {}).get("classifier", "fc")
    try:
        if config.get("head") == "mlp":
            features: Any = model.get_submodule(classifier).in_features
            set_module(model, classifier, create_head("mlp", features, classes))
        model.load_state_dict(load_file(weights))
    except (SafetensorError, RuntimeError, AttributeError) as error:
        cause = " ".join(str(error).split())[:300]
        raise Invalid("bad_model", f"The weights are not those of {name} with {classes} classes: {cause}") from None
    return model.eval()


def safe_arguments(config: Mapping[str, Any]) -> dict[str, Any]:
    """Return only the image size from the config's `model_args`, because other arguments can name a file to load."""
    arguments = config.get("model_args")
    size = arguments.get("img_size") if isinstance(arguments, dict) else None
    return {"img_size": size} if isinstance(size, int) and 8 <= size <= 2048 else {}


def torch_runner(model: nn.Module) -> Runner:
    """Return a runner that calls the torch model without gradients."""
    return torch.no_grad()(lambda inputs: model(torch.from_numpy(inputs)).numpy())


def export_onnx(model: nn.Module, image_size: int, file: Path | BytesIO, more_outputs: Sequence[str] = ()) -> None:
    """Write the model as ONNX, with the input `images`, the output `logits` and a dynamic batch size."""
    names = ["images", "logits", *more_outputs]
    trace_to_onnx(model, torch.zeros(1, 3, image_size, image_size), file, names, {name: {0: "batch"} for name in names})


def trace_to_onnx(
    model: nn.Module, example: torch.Tensor, file: Path | BytesIO, names: Sequence[str], dynamic_axes: Any
) -> None:
    """Write a module as ONNX. `names` has that of its one input, and then those of its outputs."""
    target: Any = str(file) if isinstance(file, Path) else file
    with warnings.catch_warnings():
        # The TorchScript exporter is deprecated, but is the only one in torch 2.4 and needs no more packages.
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.filterwarnings("ignore", "Converting a tensor")  # of timm's checks on the image's size
        torch.onnx.export(
            model,
            (example,),
            target,
            input_names=names[:1],
            output_names=names[1:],
            dynamic_axes=dynamic_axes,
            opset_version=17,
            dynamo=False,
        )
