"""The shape of `metrics.json`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from traindock_core.entities import Agreement, Diagnosis, Environment, Result
from traindock_core.formats import FORMAT

PARTS = ("data_ms", "copy_ms", "forward_ms", "backward_ms", "optimizer_ms")


@dataclass(frozen=True)
class Spread:
    p50: float
    p95: float
    total: float

    @classmethod
    def of(cls, milliseconds: Sequence[float]) -> Self | None:
        if not len(milliseconds):
            return None
        p50, p95 = np.percentile(milliseconds, [50, 95])
        return cls(round(float(p50), 3), round(float(p95), 3), round(float(np.sum(milliseconds)), 3))


@dataclass(frozen=True, kw_only=True)
class StepTimes:
    """Milliseconds, over steps that were not warm-up. The spreads are None where there were none."""

    steps: int
    images_per_second: float | None
    step_ms: Spread | None
    data_ms: Spread | None
    copy_ms: Spread | None
    forward_ms: Spread | None
    backward_ms: Spread | None
    optimizer_ms: Spread | None


@dataclass(frozen=True, kw_only=True)
class EpochMetrics:
    epoch: int
    train_loss: float
    validation_loss: float
    validation_top1: float
    seconds: float
    peak_memory_bytes: int
    timing: StepTimes

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        timing: Any = {name: Spread(**one) if isinstance(one, dict) else one for name, one in values["timing"].items()}
        return cls(**{name: one for name, one in values.items() if name != "timing"}, timing=StepTimes(**timing))


@dataclass(frozen=True, kw_only=True)
class CurvePoint:
    """Means over the steps since the point before. The times leave out warm-up, and are None where that is all."""

    step: int
    epoch: int
    loss: float
    learning_rate: float
    data_ms: float | None
    copy_ms: float | None
    forward_ms: float | None
    backward_ms: float | None
    optimizer_ms: float | None


@dataclass(frozen=True, kw_only=True)
class PhaseMetrics:
    name: str
    seconds: float
    peak_memory_bytes: int
    images: int
    batch_ms: Spread | None


@dataclass(frozen=True, kw_only=True)
class Timing:
    warm_up_steps: int
    warm_up_ms: float
    steady: StepTimes
    phases: list[PhaseMetrics]


@dataclass(frozen=True, kw_only=True)
class ClassMetrics:
    label: str
    images: int
    precision: float | None  # None where the class was never predicted
    recall: float | None  # None where the split has no image of it


@dataclass(frozen=True, kw_only=True)
class Mistake:
    name: str
    label: str
    predicted: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class DoubtfulLabel:
    name: str
    label: str
    suggested: str
    margin: float


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    split: str
    images: int
    loss: float
    top1: float
    top5: float | None
    balanced_accuracy: float
    mistakes: list[Mistake]
    classes: list[ClassMetrics]
    confusion_matrix: list[list[int]] | None  # a row for each true class

    def as_result(self, model: str | None) -> Result:
        return Result(
            model=model,
            top1=self.top1,
            top5=self.top5,
            balanced_accuracy=self.balanced_accuracy,
            split=self.split,
            images=self.images,
        )


@dataclass(frozen=True, kw_only=True)
class Metrics:
    format: int = FORMAT
    environment: Environment
    epochs: list[EpochMetrics]
    curve: list[CurvePoint]
    kept_epoch: int
    temperature: float
    agreement: Agreement
    timing: Timing
    diagnosis: Diagnosis
    evaluation: Evaluation
    likely_wrong_labels: list[DoubtfulLabel]
