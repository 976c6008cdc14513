"""Define the parts of jobs' results. Each module of `kinds` has the result of its own kind."""

from dataclasses import dataclass, field
from typing import Annotated

from .intervals import Interval
from .lines import Line
from .scores import Figures, Flattened, ModelScores, Score, flat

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
class AccuracyChange(Flattened):
    """This compares an optimized model's score with its parent's, on one split."""

    score: Score
    parent_score: Score
    figures: Figures = field(default_factory=dict)
    parent_figures: Figures = field(default_factory=dict)
    drop: Annotated[float, "Of the score. Below 0 for a gain."]
    margin: Annotated[float, "Of the drop, at 95% confidence."]
    changed_predictions: int
    split: str = flat()
    images: int = flat()
    top1: Annotated[float | None, "Of classification, as are the next two."] = flat()
    top1_interval: Interval | None = flat()
    parent_top1: float | None = flat()
    mean_average_precision: Annotated[float | None, "Of multi_label, as are the next three."] = flat()
    parent_mean_average_precision: float | None = flat()
    macro_f1: float | None = flat()
    parent_macro_f1: float | None = flat()


@dataclass(frozen=True, kw_only=True)
class TriedRecipe:
    """This is one optimization recipe that was tried, with the accuracy that it lost."""

    recipe: str
    validation_drop: float
    seconds: float
    test_drop: Annotated[float | None, "Set if it met the bound on validation, and there is a test split."] = None
    refusal: Annotated[str | None, "Why it was passed over, in words."] = None


@dataclass(frozen=True, kw_only=True)
class Optimization:
    """This says which recipe an optimized model uses, and how its accuracy, size and speed changed."""

    precision: str
    recipe: str
    max_accuracy_drop: float
    validation: AccuracyChange
    test: AccuracyChange | None
    agreement: Annotated[Agreement, "Over both splits."]
    size: Annotated[int, "In bytes."]
    parent_size: int
    milliseconds: Annotated[float | None, "For one image on the worker, timed in turns with the parent."] = None
    parent_milliseconds: float | None = None
    trials: tuple[TriedRecipe, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Distillation:
    """This says what a student learned from."""

    teacher: str
    teacher_score: Annotated[Score, "On the same images as the student's `score`."]
    teacher_size: Annotated[int, "In bytes."]
    unlabelled_images: Annotated[int, "Of an inbox, on which it learned the teacher's answers."]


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
class WeighedPrecision:
    """This is one precision that a `ship` job considered, with the verdict on it."""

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


Warnings = Annotated[tuple[Advice, ...], "Why the score may mean less than it seems to."]
SeenImages = Annotated[int | None, "Left out of the scores, as a model trained on them or on their likes."]


class Result:
    """A result is what a successful job returns.

    This base class is not a dataclass, so that the codec has to read `kind` to choose the subclass.
    """

    kind: str
    model: str | None = None
    warnings: tuple[Advice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ModelResult(ModelScores, Result):
    """This is the base result of the jobs that make a model."""

    model: Annotated[str | None, "The id of the model that it made."] = None
    line: Annotated[Line | None, "Between good parts and the rest, with its misses and false alarms."] = None
    seen_images: SeenImages = None
    warnings: Warnings = ()
