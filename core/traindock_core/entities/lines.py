"""Define the line that a model draws between good parts and all the rest."""

from dataclasses import dataclass, field
from typing import Annotated

from ..options import Option
from .intervals import Interval, derive, share_interval

FEWEST_FAULTS = 3  # on which a cost is fitted

FalseAlarmRate = Annotated[
    float | None,
    Option("The share of good parts to flag. For the task anomaly, 0.05 by default.", bounds=(0.0001, 0.5)),
]
MissCost = Annotated[
    float | None,
    Option("How many false alarms are as bad as one missed fault. It fits the line.", bounds=(0.01, 100_000)),
]


@dataclass(frozen=True, kw_only=True)
class LineCounts:
    """What a line gives on some images."""

    good: int
    faulty: int
    false_alarms: Annotated[int, "Good images that are flagged."]
    misses: Annotated[int, "Faulty images that pass."]
    false_alarm_rate: Annotated[float | None, "Null with no good image."] = field(default=None, init=False)
    false_alarm_rate_interval: Interval | None = field(default=None, init=False)
    caught: Annotated[float | None, "The share of the faulty. Null with none."] = field(default=None, init=False)
    caught_interval: Interval | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        rate = self.false_alarms / self.good if self.good else None
        caught = 1 - self.misses / self.faulty if self.faulty else None
        derive(self, false_alarm_rate=rate, false_alarm_rate_interval=share_interval(rate, self.good))
        derive(self, caught=caught, caught_interval=share_interval(caught, self.faulty))


@dataclass(frozen=True, kw_only=True)
class Line:
    """A model flags an image whose score is above its line's threshold. The line is part of the model's files."""

    normal_class: Annotated[str, "The dataset's class of good parts."]
    threshold: Annotated[float, "Of the anomaly score or, for a classifier, of the likeliest fault's log-odds."]
    false_alarm_rate: Annotated[float | None, "That it was drawn for, if any."] = None
    miss_cost: Annotated[float | None, "That it was drawn for, if any."] = None
    validation: Annotated[LineCounts, "On the images that it was drawn by."]
    test: Annotated[LineCounts | None, "Null with no test split."] = None


@dataclass(frozen=True, kw_only=True)
class Distribution:
    """The scores of some images, from the lowest."""

    good: list[float]
    faulty: list[float]


@dataclass(frozen=True, kw_only=True)
class LineScores:
    """A model's line, with the scores by which to choose another."""

    line: Line
    validation: Distribution
    test: Annotated[Distribution | None, "To look at only after choosing."]
