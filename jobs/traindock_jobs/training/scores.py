"""From a model's logits to its accuracy report, whichever engine gave them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .metrics import ClassMetrics, Evaluation, Mistake

Logits = NDArray[np.float32]

_MISTAKES_LISTED = 100
_MOST_CLASSES_IN_A_MATRIX = 1000


@dataclass(frozen=True)
class Scores:
    """One entry for each image."""

    labels: NDArray[np.int64]
    predicted: NDArray[np.int64]
    in_top5: NDArray[np.bool_]
    losses: NDArray[np.float32]
    confidences: NDArray[np.float32]  # in the predicted class

    @property
    def top1(self) -> float:
        return float(np.mean(self.labels == self.predicted))

    @property
    def loss(self) -> float:
        return float(np.mean(self.losses, dtype=np.float64))

    @classmethod
    def of(cls, batches: Iterable[Logits], labels: NDArray[np.int64]) -> Self:
        """No more than one batch of logits is held at a time."""
        count, start = len(labels), 0
        scores = cls(labels, np.empty(count, np.int64), np.empty(count, np.bool_), *np.empty((2, count), np.float32))
        for logits in batches:
            rows = slice(start, start := start + len(logits))
            logs = log_softmax(logits)
            own = logs[np.arange(len(logs)), labels[rows]]
            scores.predicted[rows] = logs.argmax(1)
            scores.in_top5[rows] = (logs > own[:, None]).sum(1) < 5
            scores.losses[rows] = -own
            scores.confidences[rows] = np.exp(logs.max(1))
        return scores


def log_softmax(logits: Logits) -> Logits:
    with np.errstate(invalid="ignore"):  # logits that are not finite give a loss that is not, which callers check
        shifted = logits - logits.max(1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(1, keepdims=True)))


def summarise(
    scores: Scores, split: str, classes: Sequence[str], names: Callable[[Iterable[int]], list[str]]
) -> Evaluation:
    wrong = np.flatnonzero(scores.labels != scores.predicted)
    worst = wrong[np.argsort(-scores.confidences[wrong], kind="stable")][:_MISTAKES_LISTED]
    count = len(classes)
    actual, predicted, right = (
        np.bincount(labels, minlength=count).tolist()
        for labels in (scores.labels, scores.predicted, scores.labels[scores.labels == scores.predicted])
    )
    matrix = None
    if count <= _MOST_CLASSES_IN_A_MATRIX:
        cells = np.bincount(scores.labels * count + scores.predicted, minlength=count**2)
        matrix = cells.reshape(count, count).tolist()
    return Evaluation(
        split=split,
        images=len(scores.labels),
        loss=scores.loss,
        top1=scores.top1,
        top5=float(np.mean(scores.in_top5)) if count > 5 else None,
        balanced_accuracy=float(np.mean([hits / total for hits, total in zip(right, actual, strict=True) if total])),
        mistakes=[
            Mistake(
                name=name,
                label=classes[scores.labels[at]],
                predicted=classes[scores.predicted[at]],
                confidence=round(float(scores.confidences[at]), 4),
            )
            for at, name in zip(worst, names(worst), strict=True)
        ],
        classes=[
            ClassMetrics(
                label=label,
                images=actual[i],
                precision=right[i] / predicted[i] if predicted[i] else None,
                recall=right[i] / actual[i] if actual[i] else None,
            )
            for i, label in enumerate(classes)
        ],
        confusion_matrix=matrix,
    )
