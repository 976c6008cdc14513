"""Plan the workload of a comparison. No setting that changes the computed values depends on the device."""

import math

from ..entities.hardware import DeviceInfo
from ..entities.spec import Choice
from ..kinds import ComparisonSpec
from .backbones import Backbone
from .planner import DatasetStats, make_plan
from .sizing import default_image_size

_PRETRAINED_STEPS = 30
_FROM_SCRATCH_STEPS = 1500
_ALIKE = "the same in every row"


def workload_plan(
    spec: ComparisonSpec, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo
) -> dict[str, Choice]:
    """Return the plan of one row of a comparison. It runs every layer and caches no features."""
    every_layer = Choice(False, "a comparison times every layer")
    fixed = {"skip_last_blocks": every_layer}
    if spec.preset != "plain":
        recipe: dict[str, str | float | bool] = {
            "strategy": "full",
            "optimizer": "adam",
            "head_rate_factor": 1.0,
            "label_smoothing": 0.0,
            "augmentation": "none",
            "centre_features": False,
        }
        fixed |= {name: Choice(value, _ALIKE) for name, value in recipe.items()}
        fixed["image_size"] = Choice(*default_image_size(backbone, dataset.median_side))
    plan = make_plan(spec, backbone, dataset, device, cache_room=0, earlier=fixed)
    return plan | {"cache_features": every_layer}


def workload_steps(spec: ComparisonSpec, backbone: Backbone, images: int, batch_size: int) -> int:
    """Return the number of training steps that a row times."""
    if spec.epochs:
        return spec.epochs * math.ceil(images / batch_size)
    return spec.steps or (_PRETRAINED_STEPS if backbone.weights else _FROM_SCRATCH_STEPS)
