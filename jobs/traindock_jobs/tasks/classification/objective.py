"""Compute the loss, probabilities, calibration and metrics for images that have one label each."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Score
from traindock_core.entities.metrics import ClassMetrics, Evaluation, Mistake
from traindock_core.errors import Invalid
from traindock_core.planning.plan import Plan
from traindock_core.tasks import CLASSIFICATION

from ..objective import (
    FEWEST_TO_REVIEW,
    MISTAKES_LISTED,
    Counts,
    ImageScores,
    Labels,
    Logits,
    Mask,
    Names,
    Objective,
    fit_temperature,
    with_lacking_classes,
)

if TYPE_CHECKING:
    from torch import Tensor

    from ...devices import Device

_MOST_CLASSES_IN_A_MATRIX = 1000


class SingleLabel(Objective):
    """A softmax chooses exactly one class."""

    traits, activation = CLASSIFICATION, "Softmax"
    most_calibration_images = 2000  # ample for one number

    def loss(self, plan: Plan, labels: Labels, device: "Device") -> Callable[["Tensor", "Tensor"], "Tensor"]:
        import torch

        weights = None
        if plan.class_weighting == "balanced":
            counts = np.bincount(labels)
            by_class = len(labels) / (np.count_nonzero(counts) * np.maximum(counts, 1))  # their mean over images is 1
            weights = device.copy_in(torch.from_numpy(by_class).float())

        def cross_entropy(logits: "Tensor", targets: "Tensor") -> "Tensor":
            # Weight each image here: torch's weights also scale the smoothing, pulling every image to rare classes.
            losses = torch.nn.functional.cross_entropy(
                logits, targets, label_smoothing=plan.label_smoothing, reduction="none"
            )
            return (losses if weights is None else losses * weights.index_select(0, targets)).mean()

        return cross_entropy

    def divergence(self, logits: "Tensor", teacher_logits: "Tensor") -> "Tensor":
        taught = teacher_logits.log_softmax(1)
        return (taught.exp() * (taught - logits.log_softmax(1))).sum(1).mean()

    def initial_bias(self, plan: Plan, labels: Labels) -> None:
        return None

    def margins(self, logits: "Tensor", labels: "Tensor") -> tuple["Tensor", "Tensor"]:
        strongest = logits.scatter(1, labels[:, None], -math.inf).max(1)
        return logits.gather(1, labels[:, None])[:, 0] - strongest.values, strongest.indices

    def review_margins(self, fitted: Iterable[Logits], labels: Labels) -> tuple[NDArray[np.float32], Counts]:
        parts, start = [], 0
        for some in fitted:
            scores = SingleLabel().score([some], labels[start : (start := start + len(some))])
            parts.append((scores.margins, scores.runners_up, some.max(1)))
        margins, runners_up, winning = map(np.concatenate, zip(*parts, strict=True))
        margins[np.bincount(labels)[labels] < FEWEST_TO_REVIEW] = 0
        return margins / np.float32(max(np.median(winning), 1e-6)), runners_up

    def probabilities(self, logits: Logits) -> NDArray[np.float32]:
        return np.asarray(np.exp(log_softmax(logits / np.float32(self.temperature or 1))))

    def chosen(self, probabilities: NDArray[np.float32]) -> list[int]:
        return [int(probabilities.argmax())]

    def confidence(self, probabilities: NDArray[np.float32]) -> float:
        return float(probabilities.max())

    def evidence_for(self, logits: Logits, at: int) -> NDArray[np.float32]:
        return np.asarray(logits[..., at] - logits.mean(-1))  # a softmax ignores the mean

    def calibrated(self, logits: Logits, labels: Labels) -> Self:
        """Fit the temperature that minimizes cross-entropy.

        The targets share one made-up mistake. Otherwise a split with no mistakes would ask for complete certainty.
        """
        count, classes = logits.shape
        doubt = 1 / (count + 2)
        own = logits[np.arange(count), labels]
        wanted = np.mean((1 - doubt) * own + doubt * (logits.sum(1) - own) / (classes - 1))

        # The loss is least where the mean expected logit is that of the targets, and that mean falls as it warms.
        def is_too_cold(temperature: float) -> bool:
            return bool(np.mean((SingleLabel(temperature).probabilities(logits) * logits).sum(1)) > wanted)

        return replace(self, temperature=fit_temperature(is_too_cold, count, self.temperature))

    def score(
        self, batches: Iterable[Logits], labels: Labels, merged_into: Sequence[int] = (), lacking: int = 0
    ) -> "SingleLabelScores":
        """Only one batch is in memory at a time. A merged class has the probability of all its parts."""
        count, start = len(labels), 0
        predicted, runners_up = np.empty((2, count), np.int64)
        losses, confidences, margins = np.empty((3, count), np.float32)
        in_top5, is_known = np.empty((2, count), np.bool_)
        for logits in batches:
            rows = slice(start, start := start + len(logits))
            logs = log_softmax(_merged(logits / np.float32(self.temperature or 1), merged_into))
            is_known[rows], logs = labels[rows] < logs.shape[1], with_lacking_classes(logs, lacking)
            own = logs[np.arange(len(logs)), labels[rows]]
            predicted[rows], in_top5[rows] = logs.argmax(1), (logs > own[:, None]).sum(1) < 5
            losses[rows], confidences[rows] = -own, np.exp(logs.max(1))
            logs[np.arange(len(logs)), labels[rows]] = -np.inf
            margins[rows], runners_up[rows] = own - logs.max(1), logs.argmax(1)
        losses[~is_known] = losses[is_known].mean() if is_known.any() else 0  # which leaves the mean as it is
        top5 = float(np.mean(in_top5 & is_known)) if count and logs.shape[1] > 5 else None
        return SingleLabelScores(labels, predicted, losses, confidences, margins, runners_up, top5)

    def renumbered(self, labels: Labels, positions: Counts, classes: int) -> Labels:
        if labels.ndim > 1:
            message = "The dataset has several labels an image, and a model that gives one cannot be scored on it."
            mend = "Use another dataset or, if the model was made for several, upload it again with `multi_label`."
            raise Invalid("label_kind_mismatch", f"{message} {mend}")
        return np.asarray(positions[labels])

    def indicators(self, labels: Labels, classes: int) -> Mask:
        return np.asarray(labels[:, None] == np.arange(classes))

    def count_classes(self, labels: Labels) -> int:
        return len(np.unique(labels))

    def strata(self, labels: Labels) -> Counts:
        return labels

    def describe(self, label: Labels, classes: Sequence[str]) -> str:
        return classes[int(label)]

    def corrected(self, label: Labels, runner_up: int) -> Labels:
        return np.array(runner_up)


@dataclass(frozen=True)
class SingleLabelScores(ImageScores):
    """A margin is the label's lead over the strongest other class."""

    not_by_image = ("top5",)

    top5: float | None  # None with five classes or fewer

    @property
    def value(self) -> float:
        return float(np.mean(self.labels == self.predicted))

    def as_score(self, split: str, *, may_resample: bool = True) -> Score:
        return Score.of_share(CLASSIFICATION.metric, self.value, split, len(self.labels))

    def figures(self) -> dict[str, float]:
        actual, right = np.bincount(self.labels), np.bincount(self.labels, self.labels == self.predicted)
        found = {"balanced_accuracy": float(np.mean(right[actual > 0] / actual[actual > 0]))}
        return found if self.top5 is None else found | {"top5": self.top5}

    def errors(self, classes: Mask | None = None) -> Counts:
        wrong = (self.labels != self.predicted).astype(np.int64)
        return np.asarray(wrong if classes is None else wrong * classes[self.labels])

    def error_of_difference(self, other: Self) -> float:
        # Only the images that one model gets right and the other wrong bear on it.
        return math.sqrt(np.sum(self.errors() != other.errors())) / len(self.labels)

    def summarise(self, split: str, classes: Sequence[str], names: Names) -> Evaluation:
        labels, count = self.labels, len(classes)
        wrong = np.flatnonzero(self.errors())
        worst = wrong[np.argsort(-self.confidences[wrong], kind="stable")][:MISTAKES_LISTED]
        actual, predicted, right = (
            np.bincount(some, minlength=count).tolist()
            for some in (labels, self.predicted, labels[labels == self.predicted])
        )
        matrix = None
        if count <= _MOST_CLASSES_IN_A_MATRIX:
            matrix = np.bincount(labels * count + self.predicted, minlength=count**2).reshape(count, count).tolist()
        return Evaluation(
            task=CLASSIFICATION.name,
            score=self.as_score(split),
            figures=self.figures(),
            loss=self.loss,
            mistakes=self.as_mistakes(worst.tolist(), classes, names),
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

    def as_mistakes(self, positions: Sequence[int], classes: Sequence[str], names: Names) -> list[Mistake]:
        """Return some images as a report lists them."""
        return [
            Mistake(
                name=name,
                label=classes[self.labels[at]],
                predicted=classes[self.predicted[at]],
                confidence=round(float(self.confidences[at]), 4),
            )
            for at, name in zip(positions, names(positions), strict=True)
        ]


def log_softmax(logits: Logits) -> Logits:
    """Return each class's log-probability for each image."""
    with np.errstate(invalid="ignore"):  # logits that are not finite give a loss that is not, which callers check
        shifted = logits - logits.max(1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(1, keepdims=True)))


def _merged(logits: Logits, into: Sequence[int]) -> Logits:
    if len(set(into)) == len(into):
        return logits
    merged = np.full((max(into) + 1, len(logits)), -np.inf, np.float32)
    np.logaddexp.at(merged, list(into), logits.T)
    return merged.T
