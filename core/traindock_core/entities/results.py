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
class Agreement:
    """How nearly an exported model gives the answers of the one that it came from."""

    reference: str  # the engine that ran that one
    images: int
    same_top1: float
    largest_difference: float  # between any two probabilities


@dataclass(frozen=True, kw_only=True)
class AccuracyChange:
    split: str
    images: int
    parent_top1: float
    top1: float
    drop: float
    margin: float  # of the drop, at 95% confidence
    changed_predictions: int


@dataclass(frozen=True, kw_only=True)
class Trial:
    recipe: str
    validation_drop: float
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Optimization:
    precision: str
    recipe: str
    max_accuracy_drop: float
    validation: AccuracyChange
    test: AccuracyChange | None
    agreement: Agreement
    size: int
    parent_size: int
    trials: tuple[Trial, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Point:
    """One setting of a sweep. A latency is of a whole batch."""

    batch_size: int
    streams: int
    requests: int  # in flight at once
    fps: float
    latency_ms_p50: float
    latency_ms_p95: float
    latency_ms_p99: float
    samples: int


@dataclass(frozen=True, kw_only=True)
class ProfileSummary:
    precision: str
    inference_device: str
    device_name: str
    max_latency_ms: float | None
    best: Point | None  # None where no point meets the bound
    quickest: Point  # by latency
    busy_cores: float | None = None  # with other work, where the host did not calm down first


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """One precision that `ship` weighed."""

    precision: str
    best: Point | None = None
    validation_drop: float | None = None
    busy_cores: float | None = None
    verdict: str


@dataclass(frozen=True)
class Advice:
    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class TimeSpent:
    name: str
    seconds: float
    share: float


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    seconds: float
    parts: tuple[TimeSpent, ...]  # the longest first
    achieved_tflops: float  # while it was computing
    peak_tflops: float
    share_of_peak: float
    advice: Advice


@dataclass(frozen=True, kw_only=True)
class Result:
    """Each kind of job fills in what it has."""

    model: str | None = None
    top1: float | None = None
    top5: float | None = None
    balanced_accuracy: float | None = None
    split: str | None = None
    images: int | None = None
    diagnosis: Diagnosis | None = None
    measurement: Measurement | None = None
    optimization: Optimization | None = None
    profile: ProfileSummary | None = None
    candidates: tuple[Candidate, ...] | None = None
