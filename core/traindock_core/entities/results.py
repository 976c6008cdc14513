"""What a job that has succeeded gives."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """One row of a comparison. Times leave out the warm-up and the decoding of images."""

    steps: int
    warm_up_steps: int
    warm_up_ms: float
    step_ms_p50: float
    step_ms_p95: float
    images_per_second: float
    peak_memory_bytes: int
    matrix_tflops: float
    first_loss: float
    losses: tuple[float, ...]  # the mean over each fifth of the steps
    busy_cores: float | None = None  # with other work, where the host did not calm down before it began


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each kind of job fills in what it has."""

    model: str | None = None
    top1: float | None = None
    top5: float | None = None
    balanced_accuracy: float | None = None
    split: str | None = None
    images: int | None = None
    measurement: Measurement | None = None
