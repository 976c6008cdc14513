"""Roughly how much of its device's memory a training job takes."""

import sys

from ..entities.hardware import DeviceInfo
from ..errors import Invalid
from ..kinds import TrainSpec
from .backbones import Backbone, describe_backbone
from .plan import Plan
from .planner import DatasetStats, make_plan

_RUNTIME_BYTES = 700_000_000  # a GPU's context and kernels, or on a CPU the process with its libraries
_BYTES_A_PARAMETER = 16  # the weight, its gradient and Adam's two means, in fp32
# Of the activations that training every layer keeps.
_SHARE_KEPT = {"head": 0.1, "top": 0.2, "full": 1.0}
_USUAL_DATASET = DatasetStats(classes=10, splits={"train": 500, "validation": 50}, median_side=1000)


def planned_bytes(plan: Plan, backbone: Backbone) -> int:
    values = (
        plan.batch_size * plan.image_size**2 * backbone.structure.kept_values_per_pixel * _SHARE_KEPT[plan.strategy]
    )
    activations = values * (4 if plan.precision == "fp32" else 2)
    return int(_RUNTIME_BYTES + _BYTES_A_PARAMETER * backbone.structure.parameters + activations)


def likely_bytes(spec: TrainSpec, device: DeviceInfo) -> int:
    """Before its plan is known."""
    backbone = describe_backbone(spec.model)
    try:
        return planned_bytes(
            Plan.of(make_plan(spec, backbone, _USUAL_DATASET, device, cache_room=sys.maxsize)), backbone
        )
    except Invalid:  # it will fail as it starts
        return 0
