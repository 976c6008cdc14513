"""Define the results of jobs that have succeeded."""

from dataclasses import dataclass
from typing import Annotated, Any

from ..options import Internal
from .endpoints import Evidence
from .intervals import Interval, derive, share_interval

# Release 0.1.0 promised a number in some fields called top1, so they cannot be null.
PRECISION_AT_1 = "With several labels, precision at 1: the share of labelled images whose likeliest label is right."
FP32_TOLERANCE = 0.005  # of a probability. In fp32, engines differ only by the order of their sums


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """A measurement is the result of one row of a comparison. Times leave out warm-up and image decoding."""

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
    busy_cores: float | None = None  # cores that other work used, if the host was still busy at the start


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """The agreement says how closely an exported model's predictions match those of its source model."""

    reference: Annotated[str, "The engine that ran the model which it came from."]
    images: int
    same_top1: Annotated[float, "The share of them for which both name the same class, or the same labels."]
    largest_difference: Annotated[float, "Between two probabilities."]


@dataclass(frozen=True, kw_only=True)
class AccuracyChange:
    """This compares an optimized model's top-1 accuracy or mAP with its parent's, on one split."""

    split: str
    images: int
    parent_top1: float
    top1: Annotated[float, PRECISION_AT_1]
    drop: Annotated[float, "Of top-1 or, with several labels, of mAP. Below 0 for a gain."]
    margin: Annotated[float, "Of the drop, at 95% confidence."]
    changed_predictions: int
    top1_interval: Annotated[Interval | None, "Low and high, at 95% confidence."] = None
    mean_average_precision: Annotated[float | None, "With several labels, as are the next three."] = None
    parent_mean_average_precision: float | None = None
    macro_f1: float | None = None
    parent_macro_f1: float | None = None

    def __post_init__(self) -> None:
        if self.mean_average_precision is None:
            derive(self, top1_interval=share_interval(self.top1, self.images))


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A trial is one optimization recipe that was tried, with the accuracy that it lost."""

    recipe: str
    validation_drop: float
    seconds: float
    test_drop: Annotated[float | None, "Set if it met the bound on validation, and there is a test split."] = None


@dataclass(frozen=True, kw_only=True)
class Optimization:
    """This says which recipe an optimized model uses, and how its accuracy and size changed."""

    precision: str
    recipe: str
    max_accuracy_drop: float
    validation: AccuracyChange
    test: AccuracyChange | None
    agreement: Annotated[Agreement, "Over both splits."]
    size: Annotated[int, "In bytes."]
    parent_size: int
    trials: tuple[Trial, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Point:
    """A point is the throughput and latency at one batch size and stream count. A latency is of a whole batch."""

    batch_size: int
    streams: int
    requests: Annotated[int, "In flight at once."]
    fps: float
    latency_ms_p50: Annotated[float, "Of a whole batch."]
    latency_ms_p95: float
    latency_ms_p99: float
    samples: Annotated[int, "The batches that were timed."]


@dataclass(frozen=True, kw_only=True)
class ProfileSummary:
    """The summary gives a profile's point with the best throughput, and the one with the lowest latency."""

    precision: str
    inference_device: str
    device_name: str
    max_latency_ms: float | None
    best: Annotated[Point | None, "Null if no point meets the bound."]
    quickest: Annotated[Point, "By p95 latency."]
    busy_cores: Annotated[float | None, "Set if other work disturbed its host."] = None


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A candidate is one precision that a `ship` job considered, with the verdict on it."""

    precision: str
    best: Point | None = None
    validation_drop: float | None = None
    busy_cores: Annotated[float | None, "Set if other work disturbed its measurement."] = None
    verdict: str


@dataclass(frozen=True)
class Advice:
    """Advice is one finding or suggestion, with a code for programs and a message for people."""

    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class TimeSpent:
    """This gives the time that one part of a training job took, and its share of the total."""

    name: str
    seconds: float
    share: float


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """A diagnosis says where a training job's time went, and which change would save the most."""

    seconds: float
    parts: Annotated[tuple[TimeSpent, ...], "The longest first."]
    achieved_tflops: Annotated[float, "While it was computing."]
    peak_tflops: Annotated[float, "Of a large matrix product on its device, in its precision."]
    share_of_peak: float
    advice: Annotated[Advice, "The one change that would save most time."]


@dataclass(frozen=True, kw_only=True)
class Result:
    """A result is what a successful job returns. Each kind of job fills in only the fields that apply to it."""

    model: Annotated[str | None, "The id of the model that it made."] = None
    top1: Annotated[float | None, "From 0 to 1. Null with several labels."] = None
    top5: Annotated[float | None, "Null with five classes or fewer."] = None
    balanced_accuracy: Annotated[float | None, "The mean of the classes' recalls."] = None
    split: Annotated[str | None, "Where it was scored: test, or validation if there is no test split."] = None
    images: Annotated[int | None, "How many images it was scored on."] = None
    diagnosis: Annotated[Diagnosis | None, "Of training."] = None
    measurement: Internal[Measurement | None] = None
    optimization: Annotated[Optimization | None, "Of optimize and ship."] = None
    profile: Annotated[ProfileSummary | None, "Of profile and ship. /v1/profiles/{id} has the detail."] = None
    candidates: Annotated[tuple[Candidate, ...] | None, "The precisions that ship weighed."] = None
    top1_interval: Annotated[Interval | None, "Low and high, at 95% confidence."] = None
    validation_top1: Annotated[float | None, "The score to choose among models by."] = None
    validation_images: int | None = None
    validation_interval: Interval | None = None
    seen_images: Annotated[int | None, "Left out of the scores, as a model trained on them or on their likes."] = None
    verdict: Annotated[str | None, "Of a model against another: better, worse or undecided."] = None
    likely_wrong_labels: Annotated[int | None, "How many the job's metrics list."] = None
    warnings: Annotated[tuple[Advice, ...], "Why the score may mean less than it seems to."] = ()
    promoted: Annotated[bool | None, "Of promote: whether the endpoint moved."] = None
    evidence: Annotated[Evidence | None, "Of promote: how the model did against the live one."] = None
    promotion: Annotated[str | None, "Of training with an `endpoint`: the id of the job that may move it."] = None
    labelled_images: Annotated[int | None, "Of label: the rows of predictions.csv."] = None
    unknown_images: Annotated[int | None, "How many of those are unlike the training images."] = None
    unreadable_files: Annotated[int | None, "Of label: the rows of unreadable.csv."] = None
    mean_average_precision: Annotated[float | None, "With several labels, as are the next four."] = None
    mean_average_precision_interval: Annotated[Interval | None, "Low and high, at 95% confidence."] = None
    macro_f1: Annotated[float | None, "The mean of the labels' F1 scores, at their thresholds."] = None
    micro_f1: Annotated[float | None, "The F1 score of all labels' decisions together."] = None
    validation_mean_average_precision: Annotated[float | None, "The score to choose among models by."] = None

    def __post_init__(self) -> None:
        derive_scores(self)


def derive_scores(scored: Any) -> None:
    """Set the intervals of a result or a model, and its validation score where that is its main one."""
    if scored.split == "validation":
        derive(scored, validation_top1=scored.top1, validation_images=scored.images)
        derive(scored, validation_mean_average_precision=scored.mean_average_precision)
    derive(
        scored,
        top1_interval=share_interval(scored.top1, scored.images),
        validation_interval=share_interval(scored.validation_top1, scored.validation_images),
    )
