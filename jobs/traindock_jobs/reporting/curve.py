"""Average a run's steps down to few enough points to draw at once, however long the run is."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from traindock_core.entities.metrics import PARTS, CurvePoint

MOST_POINTS = 400


@dataclass
class _Stretch:
    last_step: int = 0
    epoch: int = 0
    sums: Counter[str] = field(default_factory=Counter)


class Curve:
    """A run's loss, learning rate and step times, in at most `MOST_POINTS` points.

    When it is full, neighbouring points are merged, so each point stands for twice as many steps.
    """

    def __init__(self) -> None:
        self._stretches: list[_Stretch] = []
        self._width = 1

    def add(self, row: Mapping[str, str]) -> None:
        """Add one step, given as a row of `steps.csv`."""
        if not self._stretches or self._stretches[-1].sums["steps"] == self._width:
            if len(self._stretches) == MOST_POINTS:
                self._halve()
            self._stretches.append(_Stretch())
        stretch = self._stretches[-1]
        stretch.last_step, stretch.epoch = int(row["step"]), int(row["epoch"])
        timed = row["warm_up"] == "0"
        names = ("loss", "learning_rate", *(PARTS if timed else ()))
        stretch.sums.update({"steps": 1, "timed": timed, **{name: float(row[name] or 0) for name in names}})

    def points(self) -> list[CurvePoint]:
        """Return the mean of each stretch of steps. Times leave out the warm-up steps."""
        return [
            CurvePoint(
                step=one.last_step,
                epoch=one.epoch,
                loss=round(one.sums["loss"] / one.sums["steps"], 5),
                learning_rate=float(f"{one.sums['learning_rate'] / one.sums['steps']:.4g}"),
                **{part: round(one.sums[part] / timed, 3) if (timed := one.sums["timed"]) else None for part in PARTS},
            )
            for one in self._stretches
        ]

    def _halve(self) -> None:
        for earlier, later in zip(self._stretches[::2], self._stretches[1::2], strict=True):
            later.sums.update(earlier.sums)
        self._stretches = self._stretches[1::2]
        self._width *= 2
