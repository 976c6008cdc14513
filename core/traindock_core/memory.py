"""Roughly how much of its device's memory a training job takes, before its plan is known."""

from .backbones import outline
from .hardware import DeviceInfo
from .spec import AUTO, TrainSpec

_RUNTIME_BYTES = 700_000_000  # a GPU's context and kernels, or on a CPU the process with its libraries
_BYTES_A_PARAMETER = 16  # the weight, its gradient and Adam's two means, in fp32
# Of the activations that training every layer keeps.
_SHARE_KEPT = {"head": 0.1, "top": 0.2, "full": 1.0}


def training_bytes(spec: TrainSpec, device: DeviceInfo) -> int:
    backbone = outline(spec.model)
    strategy = spec.strategy
    if strategy == AUTO:
        strategy = "head" if spec.preset == "plain" else "full" if device.is_accelerator else "top"
    precision = device.best_precision.value if spec.precision == AUTO else spec.precision
    pixels = (spec.batch_size or 32) * (spec.image_size or backbone.image_size) ** 2
    activations = (
        pixels * backbone.anatomy.kept_values_per_pixel * _SHARE_KEPT[strategy] * (4 if precision == "fp32" else 2)
    )
    return int(_RUNTIME_BYTES + _BYTES_A_PARAMETER * backbone.anatomy.parameters + activations)
