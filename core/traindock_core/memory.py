"""Roughly how much of its device's memory a training job takes."""

import sys

from .backbones import Backbone, outline
from .errors import Invalid
from .hardware import DeviceInfo
from .plan import Plan
from .planning import Facts, make_plan
from .spec import TrainSpec

_RUNTIME_BYTES = 700_000_000  # a GPU's context and kernels, or on a CPU the process with its libraries
_BYTES_A_PARAMETER = 16  # the weight, its gradient and Adam's two means, in fp32
# Of the activations that training every layer keeps.
_SHARE_KEPT = {"head": 0.1, "top": 0.2, "full": 1.0}
_USUAL_DATASET = Facts(classes=10, splits={"train": 500, "validation": 50}, median_side=1000)


def planned_bytes(plan: Plan, backbone: Backbone) -> int:
    values = plan.batch_size * plan.image_size**2 * backbone.anatomy.kept_values_per_pixel * _SHARE_KEPT[plan.strategy]
    activations = values * (4 if plan.precision == "fp32" else 2)
    return int(_RUNTIME_BYTES + _BYTES_A_PARAMETER * backbone.anatomy.parameters + activations)


def likely_bytes(spec: TrainSpec, device: DeviceInfo) -> int:
    """Before its plan is known."""
    backbone = outline(spec.model)
    try:
        return planned_bytes(
            Plan.of(make_plan(spec, backbone, _USUAL_DATASET, device, cache_room=sys.maxsize)), backbone
        )
    except Invalid:  # it will fail as it starts
        return 0
