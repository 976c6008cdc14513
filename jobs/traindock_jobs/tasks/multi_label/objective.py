"""Compute the loss, probabilities, thresholds and metrics for images that have any number of labels."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Score
from traindock_core.entities.intervals import Interval, share_interval
from traindock_core.entities.metrics import ClassMetrics, Evaluation, Mistake
from traindock_core.label_cells import join_labels
from traindock_core.planning.plan import Plan
from traindock_core.tasks import MULTI_LABEL

from ..average_precision import average_precisions, bootstrap_means
from ..objective import (
    FEWEST_TO_REVIEW,
    MISTAKES_LISTED,
    UNMATCHED,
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

DEFAULT_THRESHOLD = 0.5
_THRESHOLDS = np.arange(5, 96) / 100
_BLUR = 0.3  # in logits: an image this near a threshold counts partly on both sides
_PULL_TO_DEFAULT, _PULL_TO_SHARED = 0.1, 0.5  # in F1 for each squared logit, divided among the labels' images
_MISTAKES_OF_A_LABEL = 5
_LABELS_OF_A_MISTAKE = 5  # or a report would grow with the square of the labels


class MultiLabel(Objective):
    """Each class has a sigmoid and a threshold of its own."""

    traits, activation = MULTI_LABEL, "Sigmoid"
    most_calibration_images = sys.maxsize  # a sample could miss a rare label

    def loss(self, plan: Plan, labels: Labels, device: "Device") -> Callable[["Tensor", "Tensor"], "Tensor"]:
        """The binary cross-entropy is summed over the labels, so that its gradients are as large as a softmax's."""
        import torch

        present, absent, share = (
            device.copy_in(torch.from_numpy(one).float()) for one in (*_weights(plan, labels), _prior(plan, labels))
        )

        def binary_cross_entropy(logits: "Tensor", marks: "Tensor") -> "Tensor":
            truth = marks.float()
            # Smoothing towards one half would give a rare label more weight from other images than from its own.
            targets = truth + plan.label_smoothing * (share - truth)
            losses = torch.nn.functional.softplus(logits) - targets * logits
            return (losses * (absent + (present - absent) * truth)).sum(1).mean()

        return binary_cross_entropy

    def divergence(self, logits: "Tensor", teacher_logits: "Tensor") -> "Tensor":
        from torch.nn.functional import softplus

        gaps = softplus(logits) - softplus(teacher_logits) - teacher_logits.sigmoid() * (logits - teacher_logits)
        return gaps.sum(1).mean()

    def initial_bias(self, plan: Plan, labels: Labels) -> NDArray[np.float32]:
        """Each label starts at its frequency, as a short run cannot move a bias that far."""
        return _logit(_prior(plan, labels))

    def margins(self, logits: "Tensor", labels: "Tensor") -> tuple["Tensor", "Tensor"]:
        weakest = (logits * (1 - 2 * labels.float())).max(1)
        return -weakest.values, weakest.indices

    def review_margins(self, fitted: Iterable[Logits], labels: Labels) -> tuple[NDArray[np.float32], Counts]:
        """A rare label's estimates are all low. So they are measured from halfway between its two sides' means."""
        estimates, truth = np.concatenate(list(fitted)), labels == 1
        sides = (truth, ~truth)
        high, low = ((estimates * side).sum(0) / np.maximum(side.sum(0), 1) for side in sides)
        leads = np.where(truth, 2, -2) * (estimates - (high + low) / 2) / np.maximum(high - low, 1e-6)
        can_judge = (np.minimum(*(side.sum(0) for side in sides)) >= FEWEST_TO_REVIEW) & (high - low > estimates.std(0))
        leads = np.where(can_judge, leads, 1).astype(np.float32)
        return leads.min(1), leads.argmin(1)

    def probabilities(self, logits: Logits) -> NDArray[np.float32]:
        return _sigmoid(logits / np.float32(self.temperature or 1))

    def chosen(self, probabilities: NDArray[np.float32]) -> list[int]:
        found = np.flatnonzero(probabilities >= self._thresholds(len(probabilities)))
        return list(found[np.argsort(-probabilities[found], kind="stable")].tolist())

    def confidence(self, probabilities: NDArray[np.float32]) -> float:
        """That of the label which it is least sure to give or to leave out."""
        is_given = probabilities >= self._thresholds(len(probabilities))
        return float(np.where(is_given, probabilities, 1 - probabilities).min())

    def evidence_for(self, logits: Logits, at: int) -> NDArray[np.float32]:
        return logits[..., at]

    def calibrated(self, logits: Logits, labels: Labels) -> Self:
        """Fit one temperature, with one made-up mistake for each label, and then each label's threshold."""
        matched = labels[0] != UNMATCHED
        own, truth = logits[:, matched], labels[:, matched] == 1
        doubt = 1 / (len(labels) + 2)
        wanted = np.sum(np.where(truth, 1 - doubt, doubt) * own)

        def is_too_cold(temperature: float) -> bool:
            return bool(np.sum(_sigmoid(own / np.float32(temperature)) * own) > wanted)

        temperature = fit_temperature(is_too_cold, len(labels), self.temperature)
        thresholds = self._thresholds(logits.shape[1]).astype(float).round(6)
        if (can_fit := (labels == 1).any(0) & (labels == 0).any(0)).any():
            thresholds[can_fit] = _fit_thresholds(logits[:, can_fit] / temperature, labels[:, can_fit] == 1)
        return replace(self, temperature=temperature, thresholds=tuple(thresholds.tolist()))

    def score(
        self, batches: Iterable[Logits], labels: Labels, merged_into: Sequence[int] = (), lacking: int = 0
    ) -> "MultiLabelScores":
        """A merged class is predicted where any of its parts is. Classes that are UNMATCHED are not scored."""
        logits = np.concatenate(list(batches)) / np.float32(self.temperature or 1)
        logits, thresholds = _merged(logits, self._thresholds(logits.shape[1]), merged_into)
        logits = with_lacking_classes(logits, lacking)
        thresholds = np.pad(thresholds, (0, lacking), constant_values=DEFAULT_THRESHOLD)
        own = slice(logits.shape[1] - lacking)
        matched, signs = labels != UNMATCHED, np.where(labels == 1, np.float32(1), np.float32(-1))
        probabilities = _sigmoid(logits)
        is_predicted = probabilities >= thresholds
        leads = np.where(matched, signs * (logits - _logit(thresholds)), np.inf)
        with np.errstate(invalid="ignore"):
            losses = np.where(matched, np.logaddexp(0, -signs * logits), 0)[:, own].sum(1)
        return MultiLabelScores(
            labels=labels,
            predicted=np.where(matched, is_predicted, np.int8(UNMATCHED)),
            losses=np.where(np.isfinite(logits[:, own]).all(1), losses, np.nan),
            confidences=np.where(matched, np.where(is_predicted, probabilities, 1 - probabilities), 1).min(1),
            margins=leads.min(1),
            runners_up=leads.argmin(1),
            logits=logits,
            thresholds=thresholds,
        )

    def renumbered(self, labels: Labels, positions: Counts, classes: int) -> Labels:
        """In a dataset with one label an image, each image lacks all the other classes."""
        marks = labels if labels.ndim > 1 else (labels[:, None] == np.arange(len(positions))).astype(np.int8)
        moved = np.full((len(labels), classes), UNMATCHED, np.int8)
        for old in np.flatnonzero(positions != UNMATCHED):
            moved[:, positions[old]] = np.maximum(moved[:, positions[old]], marks[:, old])
        return moved

    def indicators(self, labels: Labels, classes: int) -> Mask:
        return np.asarray(labels == 1)

    def count_classes(self, labels: Labels) -> int:
        return int((labels == 1).any(0).sum())

    def strata(self, labels: Labels) -> Counts:
        """An image counts as its rarest label. Those with none count as one more class."""
        truth = labels == 1
        by_rarity = np.argsort(truth.sum(0), kind="stable")
        return np.where(truth.any(1), by_rarity[truth[:, by_rarity].argmax(1)], len(by_rarity))

    def describe(self, label: Labels, classes: Sequence[str]) -> str:
        return _describe(label, classes)

    def corrected(self, label: Labels, runner_up: int) -> Labels:
        return np.where(np.arange(len(label)) == runner_up, 1 - label, label)

    def _thresholds(self, classes: int) -> NDArray[np.float32]:
        return np.array(self.thresholds or [DEFAULT_THRESHOLD] * classes, np.float32)


@dataclass(frozen=True)
class MultiLabelScores(ImageScores):
    """A margin is that of the label which is furthest on the wrong side of its threshold, or least on the right.

    The means over labels leave out those that no image has.
    """

    not_by_image = ("thresholds",)

    logits: Logits  # at the temperature
    thresholds: NDArray[np.float32]

    @property
    def value(self) -> float:
        return self._mean_over_labels(self._average_precisions)

    def as_score(self, split: str, *, may_resample: bool = True) -> Score:
        interval = self._interval() if may_resample else None
        return Score(
            metric=MULTI_LABEL.metric, value=self.value, interval=interval, split=split, images=len(self.labels)
        )

    def figures(self) -> dict[str, float]:
        right, actual, predicted = self._counts
        micro_f1 = float(2 * right.sum() / max(1, actual.sum() + predicted.sum()))
        return {"macro_f1": self._mean_over_labels(self._f1), "micro_f1": micro_f1}

    def errors(self, classes: Mask | None = None) -> Counts:
        wrong = self.labels != self.predicted
        return np.asarray((wrong if classes is None else wrong[:, classes]).sum(1))

    def error_of_difference(self, other: Self) -> float:
        return float(np.std(self._bootstrap - other._bootstrap))

    def summarise(self, split: str, classes: Sequence[str], names: Names) -> Evaluation:
        right, actual, predicted = self._counts
        doubts = _sigmoid(np.where(self._truth, -self.logits, self.logits))  # in the labels
        wrong = np.where(self.labels != self.predicted, doubts, -1)
        worst = _highest(wrong.max(1), MISTAKES_LISTED)
        by_label = [
            [_highest(np.where(side, column, -1), _MISTAKES_OF_A_LABEL) for side in (~truth, truth)]
            for column, truth in zip(wrong.T, self._truth.T, strict=True)
        ]
        listed = sorted({*worst, *(at for sides in by_label for side in sides for at in side)})
        name_of = dict(zip(listed, names(listed), strict=True))

        def mistakes(positions: list[int], column: int | None = None) -> list[Mistake]:
            return [self._mistake(at, name_of[at], wrong[at], column, classes) for at in positions]

        return Evaluation(
            task=MULTI_LABEL.name,
            score=self.as_score(split),
            figures=self.figures(),
            loss=self.loss,
            confusion_matrix=None,
            mistakes=mistakes(worst),
            classes=[
                ClassMetrics(
                    label=label,
                    images=int(actual[at]),
                    precision=float(right[at] / predicted[at]) if predicted[at] else None,
                    recall=float(right[at] / actual[at]) if actual[at] else None,
                    threshold=round(float(self.thresholds[at]), 6),
                    f1=float(self._f1[at]) if actual[at] else None,
                    average_precision=float(self._average_precisions[at]) if actual[at] else None,
                    false_positives=mistakes(by_label[at][0], at),
                    false_negatives=mistakes(by_label[at][1], at),
                )
                for at, label in enumerate(classes)
            ],
        )

    def _mistake(
        self, at: int, name: str, wrong: NDArray[np.float32], column: int | None, classes: Sequence[str]
    ) -> Mistake:
        """Describe an image's mistake about one label, or else its surest. `wrong` has the confidence in each."""
        column = int(wrong.argmax()) if column is None else column

        def shortened(marks: Labels) -> tuple[str, int | None]:
            found = np.flatnonzero(marks == 1)
            kept = np.sort(found[np.lexsort((-wrong[found], found != column))[:_LABELS_OF_A_MISTAKE]])
            return join_labels([classes[one] for one in kept]), len(found) - len(kept) or None

        (label, more_labels), (predicted, more_predicted) = shortened(self.labels[at]), shortened(self.predicted[at])
        return Mistake(
            name=name,
            label=label,
            predicted=predicted,
            confidence=round(float(wrong[column]), 4),
            more_labels=more_labels,
            more_predicted=more_predicted,
        )

    @cached_property
    def _truth(self) -> Mask:
        return np.asarray(self.labels == 1)

    @cached_property
    def _counts(self) -> tuple[Counts, Counts, Counts]:
        """For each label: the images that rightly got it, that have it, and that got it."""
        is_predicted = self.predicted == 1
        return (self._truth & is_predicted).sum(0), self._truth.sum(0), is_predicted.sum(0)

    @cached_property
    def _f1(self) -> NDArray[np.float64]:
        right, actual, predicted = self._counts
        return np.asarray(2 * right / np.maximum(actual + predicted, 1))

    @cached_property
    def _average_precisions(self) -> NDArray[np.float64]:
        return np.asarray(average_precisions(self.logits, self._truth)[0])

    @cached_property
    def _bootstrap(self) -> NDArray[np.float64]:
        return bootstrap_means(self.logits, self._truth)

    def _mean_over_labels(self, values: NDArray[np.float64]) -> float:
        scored = self._truth.any(0)
        return float(values[scored].sum() / max(1, scored.sum()))

    def _interval(self) -> Interval:
        """A bootstrap cannot show mistakes that a split happens to lack. So this is no narrower than a share's."""
        low, high = np.quantile(self._bootstrap, [0.025, 0.975]).round(4).tolist()
        least = share_interval(self.value, len(self.labels))
        assert least
        return min(low, least[0]), max(high, least[1])


def _sigmoid(logits: Logits) -> NDArray[np.float32]:
    with np.errstate(invalid="ignore"):  # callers check that the results are finite
        return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def _logit(probabilities: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray(np.log(probabilities) - np.log1p(-probabilities), np.float32)


def _frequencies(labels: Labels) -> NDArray[np.float64]:
    """Return each label's share of the images, which is never quite 0 or 1."""
    return np.asarray((labels.sum(0) + 0.5) / (len(labels) + 1))


def _weights(plan: Plan, labels: Labels) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the weights of the images that have each label, and of those that lack it. Balanced sides count alike."""
    shares = _frequencies(labels) if plan.class_weighting == "balanced" else np.full(labels.shape[1], 0.5)
    return 0.5 / shares, 0.5 / (1 - shares)


def _prior(plan: Plan, labels: Labels) -> NDArray[np.float64]:
    """Return each label's share of the weight."""
    return _frequencies(labels) * _weights(plan, labels)[0]


def _fit_thresholds(logits: Logits, truth: Mask) -> NDArray[np.float64]:
    """Return each label's threshold with the best F1.

    The fewer images have a label, the more it must gain to leave the one threshold that suits all labels best.
    """
    cuts, images = _logit(_THRESHOLDS), truth.sum(0)
    f1 = np.empty((len(images), len(cuts)))
    for at, (own, has) in enumerate(zip(logits.T, truth.T, strict=True)):
        passing = _sigmoid((own[:, None] - cuts) / np.float32(_BLUR))
        f1[at] = 2 * passing[has].sum(0) / (passing.sum(0) + has.sum())
    shared = cuts[np.argmax(np.average(f1, 0, images) - _PULL_TO_DEFAULT * cuts**2 / (images.sum() + 1))]
    return np.asarray(_THRESHOLDS[np.argmax(f1 - _PULL_TO_SHARED * (cuts - shared) ** 2 / (images[:, None] + 1), 1)])


def _merged(logits: Logits, thresholds: NDArray[np.float32], into: Sequence[int]) -> tuple[Logits, NDArray[np.float32]]:
    """A merged class keeps its first part's threshold, and has the lead of the part that is furthest over its own."""
    if len(set(into)) == len(into):
        return logits, thresholds
    kept = thresholds[np.unique(into, return_index=True)[1]]
    leads = np.full((len(kept), len(logits)), -np.inf, np.float32)
    np.maximum.at(leads, list(into), (logits - _logit(thresholds)).T)
    return leads.T + _logit(kept), kept


def _highest(values: NDArray[np.float32], count: int) -> list[int]:
    """Return the positions of the highest values that are not negative."""
    found = np.flatnonzero(values >= 0)
    return list(found[np.argsort(-values[found], kind="stable")][:count].tolist())


def _describe(label: Labels, classes: Sequence[str]) -> str:
    return join_labels([classes[at] for at in np.flatnonzero(label == 1).tolist()])
