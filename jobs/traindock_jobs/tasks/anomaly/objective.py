"""Turn an anomaly model's two logits into a verdict and its metrics. The first is above the second beyond the line."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Score
from traindock_core.entities.intervals import share_interval
from traindock_core.entities.metrics import Evaluation
from traindock_core.tasks import ANOMALOUS, ANOMALY, GOOD

from ..classification.objective import SingleLabel, SingleLabelScores
from ..objective import MISTAKES_LISTED, Labels, Logits, Names

STEEPNESS = 10  # logits for one unit of the anomaly score
WORST_PATCHES = 3  # whose mean is an image's score
FAULTY, NORMAL = map(ANOMALY.verdicts.index, (ANOMALOUS, GOOD))


class Verdict(SingleLabel):
    """The line is in the model's files, and its probabilities only order the images. So nothing is calibrated."""

    traits = ANOMALY

    def calibrated(self, logits: Logits, labels: Labels) -> Self:
        return self

    def score(
        self, batches: Iterable[Logits], labels: Labels, merged_into: Sequence[int] = (), lacking: int = 0
    ) -> "VerdictScores":
        return VerdictScores(**vars(super().score(batches, labels)))


@dataclass(frozen=True)
class VerdictScores(SingleLabelScores):
    """With only good images or only faulty ones there is no AUROC, and `value` is the share that is right."""

    @property
    def value(self) -> float:
        return float(self._placements[0].mean()) if self._has_both else super().value

    def as_score(self, split: str, *, may_resample: bool = True) -> Score:
        if not self._has_both:
            metric = "sensitivity" if FAULTY in self.labels else "specificity"
            return Score.of_share(metric, self.value, split, len(self.labels))
        # DeLong's variance, as the size of a sample of that share. Wilson's interval stays wide at a perfect score.
        value, (faulty, good) = self.value, self._placements
        fewest, variance = min(len(faulty), len(good)), _variance(faulty, good)
        worth = min(value * (1 - value) / variance, len(faulty) * len(good)) if variance and fewest > 1 else fewest
        interval = share_interval(value, worth)
        return Score(metric=ANOMALY.metric, value=value, interval=interval, split=split, images=len(self.labels))

    def figures(self) -> dict[str, float]:
        flagged = {"caught": self.labels == FAULTY, "false_alarm_rate": self.labels == NORMAL}
        return {name: float(np.mean(self.predicted[own] == FAULTY)) for name, own in flagged.items() if own.any()}

    def error_of_difference(self, other: Self) -> float:
        if not self._has_both:
            return super().error_of_difference(other)
        return math.sqrt(
            _variance(*(own - theirs for own, theirs in zip(self._placements, other._placements, strict=True)))
        )

    def summarise(self, split: str, classes: Sequence[str], names: Names) -> Evaluation:
        """The worst misses come first, and then the worst false alarms."""
        wrong = np.flatnonzero(self.errors())
        wrong = wrong[np.argsort(self.margins[wrong], kind="stable")]
        worst = [at for label in (FAULTY, NORMAL) for at in wrong[self.labels[wrong] == label][: MISTAKES_LISTED // 2]]
        mistakes = self.as_mistakes(worst, classes, names)
        return replace(super().summarise(split, classes, names), task=ANOMALY.name, mistakes=mistakes)

    @property
    def _has_both(self) -> bool:
        return len(np.unique(self.labels)) > 1

    @property
    def _placements(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each faulty image and then each good one, the share of the other kind that it is in order with."""
        faulty, good = self.margins[self.labels == FAULTY], -self.margins[self.labels == NORMAL]
        return _share_below(good, faulty), 1 - _share_below(faulty, good)


def _share_below(others: NDArray[np.float32], values: NDArray[np.float32]) -> NDArray[np.float64]:
    """A tie counts as half."""
    ordered = np.sort(others)
    return np.asarray(
        (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2 / len(others)
    )


def _variance(*placements: NDArray[np.float64]) -> float:
    return float(sum(one.var(ddof=1) / len(one) for one in placements if len(one) > 1))
