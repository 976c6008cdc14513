"""Time a workload. Every framework goes through this one loop."""

import math
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from traindock_core.entities import Measurement, Score
from traindock_core.errors import TraindockError
from traindock_core.kinds.comparison import ComparisonResult
from traindock_core.tasks import CLASSIFICATION

from ..data.pixels import PixelLoader, Pixels
from ..data.sampler import Indices, sequential_batches, shuffled_batches
from ..datasets.stored import Split
from ..reporting.monitor import Monitor
from ..reporting.peak import matrix_tflops
from .interface import Engine, Learner, Workload

WARM_UP_STEPS = 3


def measure(
    engine: Engine, work: Workload, train: Split, held_out: Split | None, steps: int, monitor: Monitor
) -> ComparisonResult:
    """Train for `steps` steps, and return their times and losses, any held-out top-1 and the device's peak speed."""
    with monitor.phase("loading"):
        learner = engine.learner(work)
    losses, milliseconds, sizes = [], [], []
    with monitor.phase("training"):
        for step, (pixels, positions) in enumerate(islice(_batches(work, train), steps)):
            started = engine.clock()
            loss = learner.step(pixels, positions, work.plan.learning_rate_at(step, steps))
            milliseconds.append(1000 * (engine.clock() - started))
            if not math.isfinite(loss):
                raise TraindockError("non_finite_loss", f"The loss became {loss} at step {step + 1}.")
            losses.append(loss)
            sizes.append(len(positions))
            left = round(milliseconds[-1] * (steps - step - 1) / 1000, 1)
            rate = round(1000 * sizes[-1] / milliseconds[-1], 2)
            monitor.report(step=step + 1, total_steps=steps, loss=loss, images_per_second=rate, eta_seconds=left)
    peak_memory = monitor.last_peak_memory
    score = None
    if held_out:
        with monitor.phase("evaluating", images=len(held_out)):
            top1 = _accuracy(learner, work, held_out, monitor)
            score = Score.of_share(CLASSIFICATION.metric, top1, held_out.name, len(held_out))
    with monitor.phase("measuring"):
        tflops = matrix_tflops(engine.matrix_product, work.plan.precision, repeats=10, clock=engine.clock)
    warm_up = min(WARM_UP_STEPS, steps - 1)
    p50, p95 = np.percentile(milliseconds[warm_up:], [50, 95])
    measurement = Measurement(
        steps=steps,
        warm_up_steps=warm_up,
        warm_up_ms=round(sum(milliseconds[:warm_up]), 3),
        step_ms_p50=round(float(p50), 3),
        step_ms_p95=round(float(p95), 3),
        images_per_second=round(1000 * float(np.median(np.divide(sizes, milliseconds)[warm_up:])), 2),
        peak_memory_bytes=peak_memory,
        matrix_tflops=tflops,
        first_loss=losses[0],
        losses=tuple(float(part.mean()) for part in np.array_split(np.array(losses), min(5, steps))),
    )
    return ComparisonResult(score=score, measurement=measurement)


def _batches(work: Workload, train: Split) -> Iterator[tuple[Pixels, Indices]]:
    """Yield training batches without end.

    They are decoded between the steps. Decoding during a step would take cores from some rows of a comparison and not
    from others.
    """
    plan = work.plan
    loader = PixelLoader(train, plan.image_size, 0, plan.augmentation, work.seed, convert_to_srgb=plan.convert_to_srgb)
    for epoch in count(1):
        groups = shuffled_batches(len(train), work.plan.batch_size, work.seed, epoch)
        yield from zip(loader.batches(groups, epoch), groups, strict=True)


def _accuracy(learner: Learner, work: Workload, split: Split, monitor: Monitor) -> float:
    loader = PixelLoader(split, work.plan.image_size, 0, convert_to_srgb=work.plan.convert_to_srgb)
    batches = loader.batches(sequential_batches(len(split), work.plan.batch_size))
    predicted = np.concatenate([learner.predict(pixels) for pixels in monitor.timed(batches)])
    return float(np.mean(predicted == split.labels))
