"""Size the screening of the preset `accurate`, and forecast its time."""

import math
import sys
from dataclasses import replace

from ..entities.hardware import DeviceInfo
from ..kinds import TrainSpec
from .backbones import BACKBONES
from .candidates import DEFAULTS, SCREENED, candidate_name, candidate_names, candidate_spec, screens
from .forecast import Forecast, expected_gflops, forecast
from .plan import Plan
from .planner import DatasetStats, make_plan

SAMPLE_SIZES = (96, 192, 384)  # of the probes' rounds. Each sample holds the one before
MOST_HELD_OUT = 1000  # in one fold. No further fold is begun once this many images have been scored
_FEWEST_FOLDS = 4


def count_folds(images: int) -> tuple[int, int]:
    """Return how many folds a training split is cut into, and how many of them may be held out in turn."""
    folds = max(_FEWEST_FOLDS, math.ceil(images / MOST_HELD_OUT))
    return folds, min(_FEWEST_FOLDS, math.ceil(MOST_HELD_OUT * folds / images))


def probe_names(spec: TrainSpec, dataset: DatasetStats, device: DeviceInfo) -> list[str]:
    """Return the names of the heads to probe: one for each screened backbone that can use the stated options."""
    usable = (one for one in SCREENED if candidate_names(spec, BACKBONES[one], dataset, device) != [DEFAULTS])
    return [candidate_name(spec, model, "head") for model in usable]


def screening_seconds(spec: TrainSpec, dataset: DatasetStats, device: DeviceInfo, measured_gflops: float) -> float:
    """Return the time that screening adds to that of the candidates, if every race stays close to its end."""
    if not screens(spec):
        return 0

    def costs_of(name: str, splits: dict[str, int]) -> tuple[Forecast, int, float]:
        one = candidate_spec(spec, name)
        backbone = BACKBONES[one.model]
        plan = Plan.of(make_plan(one, backbone, dataset, device, cache_room=sys.maxsize))
        costs = forecast(plan, backbone, replace(dataset, splits=splits), device)
        return costs, plan.epochs, expected_gflops(measured_gflops, plan.precision, backbone, device)

    images, seconds = dataset.splits["train"], 0.0
    for name in probe_names(spec, dataset, device)[1:]:  # the first one's features are in its candidate's time
        costs, _, gflops = costs_of(name, {"train": min(images, SAMPLE_SIZES[-1])})
        seconds += (costs.start * len(SAMPLE_SIZES) + costs.features).seconds(gflops)
    folds, held_out = count_folds(images)
    for name in candidate_names(spec, BACKBONES[spec.model], dataset, device):
        costs, epochs, gflops = costs_of(name, {"train": images - images // folds, "validation": images // folds})
        seconds += held_out * (costs.start + (costs.steps + costs.validation) * epochs).seconds(gflops)
    return seconds
