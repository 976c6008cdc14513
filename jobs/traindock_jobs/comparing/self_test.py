"""Test whether a device computes correctly, and how fast, with real training steps on random images."""

import numpy as np

from traindock_core.entities.hardware import Speed
from traindock_core.errors import TraindockError
from traindock_core.kinds import ComparisonSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats
from traindock_core.planning.workload import workload_plan

from ..data.pixels import Pixels
from ..models.small_networks import SMALL_NETWORKS
from ..reporting.peak import matrix_tflops
from .interface import Engine, Workload

_NETWORK = "cnn6"
_FLOP_A_PIXEL = 3 * 2 * 37_728  # forward, and twice that backward
_CLASSES = 4
_LARGEST_BATCH = 512
_LONG_ENOUGH_SECONDS = 0.03


def self_test(engine: Engine) -> Speed:
    """Check a device's arithmetic and return its speed, in the precision that jobs get by default."""
    device = engine.describe()
    precision = str(device.best_precision.value)
    try:
        check_arithmetic(engine, precision)
        return Speed(
            training_gflops=_training_gflops(engine),
            matrix_tflops=matrix_tflops(engine.matrix_product, precision, repeats=3, clock=engine.clock),
        )
    except Exception as error:  # drivers fail in ways of their own
        cause = " ".join(str(error).split())[:400].rstrip(".") or type(error).__name__
        message = f"{device.id} ({device.name}) failed a test of training: {cause}. {engine.mend(error)}"
        raise TraindockError("self_test_failed", message) from error


def check_arithmetic(engine: Engine, precision: str) -> None:
    """Take a few steps, and raise `ArithmeticError` unless the first loss matches NumPy's and the loss falls."""
    positions = np.arange(8)
    work, pixels = _made_up(engine, len(positions), 32, precision)
    learner = engine.learner(work)
    losses = [learner.step(pixels, positions, 1e-3) for _ in range(4)]
    expected = SMALL_NETWORKS[_NETWORK].first_loss(pixels, work.labels, _CLASSES, work.seed)
    if not abs(losses[0] - expected) <= (0.002 if precision == "fp32" else 0.03):
        raise ArithmeticError(f"its first loss is {losses[0]:.4f}, and should be {expected:.4f}")
    if not losses[-1] < 0.9 * losses[0]:
        raise ArithmeticError(f"its loss went from {losses[0]:.3f} to {losses[-1]:.3f}, and should have fallen")


def _training_gflops(engine: Engine) -> float:
    """Return the GFLOP/s of a training step, with batches large enough to keep the device busy."""
    work, pixels = _made_up(engine, _LARGEST_BATCH, 64, "auto")
    learner, size = engine.learner(work), 8
    while True:
        times = []
        for _ in range(4):
            started = engine.clock()
            learner.step(pixels[:size], np.arange(size), 1e-3)
            times.append(engine.clock() - started)
        if min(times) > _LONG_ENOUGH_SECONDS or size >= _LARGEST_BATCH:
            return round(size * 64**2 * _FLOP_A_PIXEL / min(times) / 1e9, 1)
        size *= 2


def _made_up(engine: Engine, count: int, side: int, precision: str) -> tuple[Workload, Pixels]:
    spec = ComparisonSpec(dataset="", model=_NETWORK, image_size=side, batch_size=count, precision=precision)
    stats = DatasetStats(classes=_CLASSES, splits={"train": count}, median_side=side)
    backbone = BACKBONES[_NETWORK]
    plan = Plan.of(workload_plan(spec, backbone, stats, engine.describe()))
    labels = np.arange(count) % _CLASSES
    pixels = np.random.default_rng(0).integers(0, 256, (count, side, side, 3), np.uint8)
    return Workload(backbone=backbone, weights=None, classes=_CLASSES, labels=labels, plan=plan, seed=0), pixels
