"""Time the training of every layer of a common network on random images, for the doctor's report."""

import statistics
from pathlib import Path

import numpy as np

from traindock_core.kinds import ComparisonSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats
from traindock_core.planning.workload import workload_plan

from .interface import Engine, Workload

_NETWORK = "resnet50"
_SIDE = 224
_CARD_BATCH, _CPU_BATCH = 32, 8
_CLASSES = 4
_WARM_UP_STEPS, _FEWEST_STEPS = 2, 3
_SECONDS = 3
DESCRIPTION = (
    f"The benchmark trains every layer of `{_NETWORK}` in eager steps, on random images of {_SIDE} px. A batch has "
    f"{_CARD_BATCH} images on a card and {_CPU_BATCH} on a CPU. The figure is the median step's."
)


def training_rate(engine: Engine, precision: str, weights_dir: Path | None) -> float:
    """Return the images a second of the median step."""
    from ..models.weights import find_weights  # the hub's client is slow to import, and only this needs it

    device, backbone = engine.describe(), BACKBONES[_NETWORK]
    size = _CARD_BATCH if device.is_accelerator else _CPU_BATCH
    spec = ComparisonSpec(dataset="", model=_NETWORK, image_size=_SIDE, batch_size=size, precision=precision)
    stats = DatasetStats(classes=_CLASSES, splits={"train": size}, median_side=_SIDE)
    plan = Plan.of(workload_plan(spec, backbone, stats, device))
    positions, weights = np.arange(size), find_weights(backbone, weights_dir)
    labels = positions % _CLASSES
    learner = engine.learner(
        Workload(backbone=backbone, weights=weights, classes=_CLASSES, labels=labels, plan=plan, seed=0)
    )
    pixels = np.random.default_rng(0).integers(0, 256, (size, _SIDE, _SIDE, 3), np.uint8)
    times: list[float] = []
    while len(steady := times[_WARM_UP_STEPS:]) < _FEWEST_STEPS or sum(steady) < _SECONDS:
        started = engine.clock()
        learner.step(pixels, positions, 1e-4)
        times.append(engine.clock() - started)
    return round(size / statistics.median(steady), 1)
