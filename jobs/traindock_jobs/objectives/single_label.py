"""Compute the loss, probabilities, calibration and metrics for images that have one label each.

Predictions and other frameworks use this module too, so it loads torch only when a loss is made.
"""

import math
from functools import partial
from typing import TYPE_CHECKING

from traindock_core.planning.plan import Plan

from . import Logits

if TYPE_CHECKING:
    import torch

    from ..devices import Device

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.metrics import ClassMetrics, Evaluation, Mistake

MAX_CALIBRATION_IMAGES = 2000  # ample for one number


_COLDEST, _HOTTEST = 0.05, 20.0
_MISTAKES_LISTED = 100
_MOST_CLASSES_IN_A_MATRIX = 1000


class Loss:
    """Cross-entropy, with the plan's label smoothing and class weights."""

    def __init__(self, plan: Plan, labels: NDArray[np.int64], device: "Device") -> None:
        import torch

        self._cross_entropy = partial(torch.nn.functional.cross_entropy, label_smoothing=plan.label_smoothing)
        self._weights = None
        if plan.class_weighting == "balanced":
            counts = np.bincount(labels)
            weights = len(labels) / (np.count_nonzero(counts) * np.maximum(counts, 1))  # their mean over images is 1
            self._weights = device.copy_in(torch.from_numpy(weights).float())

    def __call__(self, logits: "torch.Tensor", labels: "torch.Tensor") -> "torch.Tensor":
        # Weight each image here: torch's class weights also scale the smoothing, pulling every image to rare classes.
        losses = self._cross_entropy(logits, labels, reduction="none")
        return (losses if self._weights is None else losses * self._weights.index_select(0, labels)).mean()


def label_margins(logits: "torch.Tensor", labels: "torch.Tensor") -> tuple["torch.Tensor", "torch.Tensor"]:
    """Return by how much each image's label leads the strongest other class, and which class that is."""
    strongest = logits.scatter(1, labels[:, None], -math.inf).max(1)
    return logits.gather(1, labels[:, None])[:, 0] - strongest.values, strongest.indices


def probabilities(logits: Logits, temperature: float | None = None) -> NDArray[np.float32]:
    """Return each class's probability for each image. They sum to 1."""
    return np.asarray(np.exp(log_softmax(logits / np.float32(temperature or 1))))


def predicted_labels(logits: Logits) -> NDArray[np.int64]:
    """Return the likeliest class of each image."""
    return np.asarray(logits.argmax(1))


def fit_temperature(logits: Logits, labels: NDArray[np.int64]) -> float:
    """Return the softmax temperature that minimizes cross-entropy on these images (temperature scaling).

    The targets share one made-up mistake. Otherwise a split with no mistakes would ask for complete certainty.
    """
    count, classes = logits.shape
    doubt = 1 / (count + 2)
    own = logits[np.arange(count), labels]
    wanted = np.mean((1 - doubt) * own + doubt * (logits.sum(1) - own) / (classes - 1))
    # The loss is least where the mean expected logit is that of the targets, and that mean falls as it warms.
    low, high = _COLDEST, _HOTTEST
    for _ in range(20):
        middle = math.sqrt(low * high)
        expected = np.mean((probabilities(logits, middle) * logits).sum(1))
        low, high = (middle, high) if expected > wanted else (low, middle)
    return round(middle, 4)


@dataclass(frozen=True)
class Scores:
    """A model's results on a split. Each array has one entry for each image."""

    labels: NDArray[np.int64]
    predicted: NDArray[np.int64]
    in_top5: NDArray[np.bool_]
    losses: NDArray[np.float32]
    confidences: NDArray[np.float32]  # in the predicted class
    margins: NDArray[np.float32]  # by which the label leads its rival
    rivals: NDArray[np.int64]  # the strongest other class

    @property
    def top1(self) -> float:
        """The share of images whose predicted class is their label."""
        return float(np.mean(self.labels == self.predicted))

    @property
    def loss(self) -> float:
        """The mean cross-entropy, without label smoothing or class weights."""
        return float(np.mean(self.losses, dtype=np.float64))

    @classmethod
    def of(cls, batches: Iterable[Logits], labels: NDArray[np.int64]) -> Self:
        """Score batches of logits against the labels, holding only one batch in memory at a time."""
        count, start = len(labels), 0
        (predicted, rivals), (losses, confidences, margins) = (
            np.empty((2, count), np.int64),
            np.empty((3, count), np.float32),
        )
        scores = cls(labels, predicted, np.empty(count, np.bool_), losses, confidences, margins, rivals)
        for logits in batches:
            rows = slice(start, start := start + len(logits))
            logs = log_softmax(logits)
            own = logs[np.arange(len(logs)), labels[rows]]
            scores.predicted[rows] = logs.argmax(1)
            scores.in_top5[rows] = (logs > own[:, None]).sum(1) < 5
            scores.losses[rows] = -own
            scores.confidences[rows] = np.exp(logs.max(1))
            logs[np.arange(len(logs)), labels[rows]] = -np.inf
            scores.margins[rows], scores.rivals[rows] = own - logs.max(1), logs.argmax(1)
        return scores


def log_softmax(logits: Logits) -> Logits:
    """Return each class's log-probability for each image."""
    with np.errstate(invalid="ignore"):  # logits that are not finite give a loss that is not, which callers check
        shifted = logits - logits.max(1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(1, keepdims=True)))


def summarise(
    scores: Scores, split: str, classes: Sequence[str], names: Callable[[Iterable[int]], list[str]]
) -> Evaluation:
    """Turn scores into an evaluation: accuracy, per-class metrics, a confusion matrix and the surest mistakes.

    `names` maps positions in the split to the images' names.
    """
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
