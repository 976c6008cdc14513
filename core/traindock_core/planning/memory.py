"""Estimate how much of its device's memory a training job needs."""

import sys

from ..entities.hardware import DeviceInfo
from ..errors import Invalid
from ..kinds import TrainSpec
from .backbones import Backbone, describe_backbone
from .candidates import candidate_names, candidate_spec
from .plan import Plan
from .planner import DatasetStats, make_plan

_RUNTIME_BYTES = 700_000_000  # a GPU's context and kernels, or on a CPU the process with its libraries
_BYTES_PER_PARAMETER = 16  # the weight, its gradient and Adam's two means, in fp32
# The activations that each strategy keeps, as a share of those that `full` keeps.
_SHARE_KEPT = {"head": 0.1, "top": 0.2, "full": 1.0}
_USUAL_DATASET = DatasetStats(classes=10, splits={"train": 500, "validation": 50}, median_side=1000)


def estimate_plan_memory(plan: Plan, backbone: Backbone) -> int:
    """Estimate the peak memory of a plan on each of its devices: the runtime, the parameters and the activations."""
    values = (
        plan.batch_size_each
        * plan.image_size**2
        * backbone.structure.kept_values_per_pixel
        * _SHARE_KEPT[plan.strategy]
    )
    activations = values * (4 if plan.precision == "fp32" else 2)
    return int(_RUNTIME_BYTES + _BYTES_PER_PARAMETER * backbone.structure.parameters + activations)


def estimate_job_memory(spec: TrainSpec, device: DeviceInfo) -> int:
    """Estimate a job's peak memory before it has a plan, by assuming a typical dataset."""
    backbone = describe_backbone(spec.model)
    try:
        if spec.try_candidates:
            names = candidate_names(spec, backbone, _USUAL_DATASET, device)
            return max(estimate_job_memory(candidate_spec(spec, name), device) for name in names)
        return estimate_plan_memory(
            Plan.of(make_plan(spec, backbone, _USUAL_DATASET, device, cache_room=sys.maxsize)), backbone
        )
    except Invalid:  # it will fail as it starts
        return 0
