"""Draw the line between good parts and the rest, by a rate of false alarms or by what a miss costs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Advice
from traindock_core.entities.lines import FEWEST_FAULTS, Line, LineCounts

from ..tasks import Labels, Logits

Scores = NDArray[np.float64]

# The warnings that depend on where the line lies.
LINE_WARNINGS = ("too_few_faults", "too_few_good_parts", "line_flags_most", "classes_never_right")

_ENOUGH_FAULTS = 20
_FEWEST_FOR_OUTLIERS = 10
_MOST_OUTLIERS = 0.1  # as a share of the good images. More are a kind of good part
_OUTLYING_GAP = 1.25  # below an outlier, as a multiple of the way from the lower quartile to the gap
_DRAWS = 100_000
_TAIL = 10  # of the highest good scores, from which higher ones are foreseen


@dataclass(frozen=True)
class Outputs:
    """A model's logits on some images, as its files give them, with the labels as numbers of its classes."""

    logits: Logits
    labels: Labels


@dataclass(frozen=True, kw_only=True)
class Judged:
    """These are the contents of `line.npz`: all that it takes to move a line, and to say what that gives."""

    validation: Outputs
    test: Outputs | None
    normal: int  # the position of the normal class
    threshold: float  # at which the logits were taken
    steepness: float  # logits for one unit of the score

    def scores(self, outputs: Outputs) -> tuple[Scores, Scores]:
        """Return the scores of the good images and of the faulty ones, from the lowest. A line does not change them."""
        scores = beyond_line(outputs.logits, self.normal) / self.steepness + self.threshold
        return np.sort(scores[outputs.labels == self.normal]), np.sort(scores[outputs.labels != self.normal])

    def shift_to(self, threshold: float) -> NDArray[np.float32]:
        """Return what to add to the logits, so that the normal class leads exactly up to a threshold."""
        shift = np.zeros(self.validation.logits.shape[1], np.float32)
        shift[self.normal] = (threshold - self.threshold) * self.steepness
        return shift

    def at(self, threshold: float) -> Self:
        """Return the outputs of the model whose line is moved."""
        validation, test = (
            one and replace(one, logits=one.logits + self.shift_to(threshold)) for one in (self.validation, self.test)
        )
        return replace(self, validation=validation or self.validation, test=test, threshold=threshold)

    def counted(self, line: Line) -> Line:
        """Return a line with the counts that these outputs give."""
        return replace(
            line, validation=self._counts(self.validation), test=self._counts(self.test) if self.test else None
        )

    def draw(
        self,
        normal_class: str,
        *,
        false_alarm_rate: float | None,
        miss_cost: float | None,
        threshold: float | None = None,
    ) -> Line:
        """Fit a line on the validation images. With too few faults for a cost, use the rate, or the threshold."""
        good, faulty = self.scores(self.validation)
        if miss_cost and len(faulty) >= FEWEST_FAULTS and len(good):
            threshold, false_alarm_rate = _cheapest(good, faulty, miss_cost), None
        elif false_alarm_rate and len(good):
            threshold = _holding(good, false_alarm_rate)
        threshold = round(self.threshold if threshold is None else threshold, 5)
        goals: dict[str, Any] = {"false_alarm_rate": false_alarm_rate, "miss_cost": miss_cost}
        line = Line(normal_class=normal_class, threshold=threshold, validation=self._counts(self.validation), **goals)
        return self.at(threshold).counted(line)

    def save(self, path: Path) -> None:
        """Write it to a file. The API reads the scores."""
        arrays: dict[str, Any] = {"normal": self.normal, "threshold": self.threshold, "steepness": self.steepness}
        for split, outputs in (("validation", self.validation), ("test", self.test)):
            if outputs:
                parts = vars(outputs) | dict(zip(("good", "faulty"), self.scores(outputs), strict=True))
                arrays |= {f"{split}_{name}": values for name, values in parts.items()}
        np.savez(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(path, allow_pickle=False) as file:
            test = Outputs(file["test_logits"], file["test_labels"]) if "test_logits" in file else None
            numbers = {name: file[name].item() for name in ("normal", "threshold", "steepness")}
            return cls(validation=Outputs(file["validation_logits"], file["validation_labels"]), test=test, **numbers)

    def _counts(self, outputs: Outputs) -> LineCounts:
        is_good, is_flagged = outputs.labels == self.normal, outputs.logits.argmax(1) != self.normal
        return LineCounts(
            good=int(is_good.sum()),
            faulty=int((~is_good).sum()),
            false_alarms=int((is_good & is_flagged).sum()),
            misses=int((~is_good & ~is_flagged).sum()),
        )


def beyond_line(logits: Logits, normal: int) -> Scores:
    """Return by how much the likeliest fault leads the normal class, for each image."""
    return np.asarray(np.delete(logits, normal, 1).max(1) - logits[:, normal], np.float64)


def verdict_on_costs(savings: Scores) -> tuple[str, float]:
    """Return better, worse or undecided, and the p-value, given what the first of two models saves on each image.

    If the two were as good, each saving would as likely be a loss. With equal costs, this is McNemar's test.
    """
    sizes, counts = np.unique(np.abs(savings[savings != 0]), return_counts=True)
    signs = 2 * np.random.default_rng(0).binomial(counts, 0.5, (_DRAWS, len(counts))) - counts
    p_value = float(np.mean(np.abs(signs @ sizes) >= abs(savings.sum()) - 1e-9))
    return "undecided" if p_value >= 0.05 else "better" if savings.sum() > 0 else "worse", max(p_value, 1 / _DRAWS)


def line_cautions(line: Line) -> Iterator[Advice]:
    """Yield a warning if the images were too few for the line that was asked for, or if it is of no use."""
    counts, rate = line.validation, line.false_alarm_rate
    if line.miss_cost and counts.faulty < FEWEST_FAULTS:
        instead = f"The line holds a false alarm rate of {rate:.1%}" if rate else "The line was not moved"
        message = f"miss_cost cannot be fitted on {counts.faulty} faulty images, as it takes {FEWEST_FAULTS}."
        yield Advice("too_few_faults", f"{message} {instead}. Add photos of faults.")
    elif line.miss_cost and counts.faulty < _ENOUGH_FAULTS:
        yield Advice(
            "too_few_faults",
            f"miss_cost was fitted on only {counts.faulty} faulty images, which is too few to trust: about one new "
            f"fault in {counts.faulty + 1} scores below them all. Add photos of faults.",
        )
    if rate and counts.good + 1 < 1 / rate:
        yield Advice(
            "too_few_good_parts",
            f"A false alarm rate of {rate:.2%} takes {math.ceil(1 / rate) - 1:,} held-out good images to measure, and "
            f"there are {counts.good:,}. So the line is a guess, above the highest of them. Add good photos.",
        )
    if (counts.false_alarm_rate or 0) > 0.5:
        by_cost = "Some faults score no higher. Check their labels, or lower miss_cost."
        mend = by_cost if line.miss_cost else "Set a higher threshold."
        yield Advice("line_flags_most", f"The line flags {counts.false_alarm_rate:.0%} of the good parts. {mend}")


def count_outliers(good: Scores) -> int:
    """Return how many of the highest of some sorted scores lie far above the rest, as that of a blank photo does."""
    if len(good) < _FEWEST_FOR_OUTLIERS:
        return 0
    top = good[-1 - math.ceil(_MOST_OUTLIERS * len(good)) :]
    gaps = np.flatnonzero(np.diff(top) > _OUTLYING_GAP * (top[:-1] - good[len(good) // 4]))
    return len(top) - 1 - int(gaps[0]) if len(gaps) else 0


def added_false_alarms(judged: Judged, errors: Scores) -> float:
    """Return the share of good parts that an export's rounding moves over the line, or back.

    `errors` are what it adds to some images' logits. Few parts lie near the line, so both count as normal curves.
    """
    good = (judged.scores(judged.validation)[0] - judged.threshold) * judged.steepness
    if len(good) < 2:
        return 0
    good = np.minimum(good, good[-1 - count_outliers(good)])
    scatter = errors.var(ddof=1) * (1 + 1 / len(errors)) if len(errors) > 1 else errors[0] ** 2
    before, after = (
        NormalDist(float(good.mean() + moved), math.sqrt(max(good.var() + more, 1e-12))).cdf(0)
        for moved, more in ((0, 0), (errors.mean(), scatter))
    )
    return abs(before - after)


def _holding(good: Scores, rate: float) -> float:
    """Return the score that a new good part exceeds at this rate. It is as likely to fall in any gap of the others."""
    good, place = np.minimum(good, good[-1 - count_outliers(good)]), (len(good) + 1) * (1 - rate)
    if place <= len(good):
        return float(np.interp(place, np.arange(1, len(good) + 1), good)) + 1e-4
    tail = good[-_TAIL:]
    spread = float(np.mean(tail[1:] - tail[0])) if len(tail) > 1 else 0.1 * abs(float(tail[0]))
    return float(good[-1]) + spread * math.log(1 / (rate * (len(good) + 1))) + 1e-4


def _cheapest(good: Scores, faulty: Scores, miss_cost: float) -> float:
    """Return the threshold of the least cost.

    A few faults show little of the lowest scores that faults get. So each counts as spread around its score.
    """
    scores = np.unique(np.r_[good, faulty])
    candidates = np.r_[
        np.interp(np.linspace(0, len(scores) - 1, 2000), np.arange(len(scores)), scores),
        np.linspace(scores[0] - 1e-3, scores[-1] + 1e-3, 500),
    ]
    width = max(_width(good), 1e-6)
    false_alarms = (1 - _share_under(good, candidates, width)) * len(good)
    costs = miss_cost * _share_under(faulty, candidates, width) * len(faulty) + false_alarms
    cheapest = candidates[costs <= costs.min() + 0.01]
    return float(cheapest[np.abs(cheapest - (cheapest.min() + cheapest.max()) / 2).argmin()])


def _width(scores: Scores) -> float:
    """Return the scale of a logistic kernel for these scores, by Silverman's rule."""
    return float(0.5 * np.subtract(*np.quantile(scores, [0.75, 0.25])) / 1.34 * len(scores) ** -0.2)


def _share_under(scores: Scores, thresholds: Scores, width: float) -> Scores:
    return np.asarray((0.5 + 0.5 * np.tanh((thresholds[:, None] - scores) / (2 * width))).mean(1))
