"""Define what a job holds as one trial of a sweep."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class TrialScore:
    """This is how a trial did on validation. `metric` is the name of `value` in the API."""

    metric: str
    value: float
    loss: float
    images: int
    curve: tuple[float, ...]  # each epoch's value
    total_epochs: int

    @property
    def objective(self) -> float:
        """Return the one number that a sweep seeks to raise. The loss's part is only enough to break a tie."""
        return self.value - 1e-7 * min(self.loss, 10)


@dataclass(frozen=True, kw_only=True)
class SweepTrial:
    """A trial trains, gets its `score`, and pauses. Only the `chosen` one goes on to the test and the export."""

    sweep: str
    number: int  # from 1
    options: dict[str, Any]  # in which it differs from the sweep's own
    score: TrialScore | None = None
    pruned: bool = False  # its score is then that of its last epoch
    chosen: bool = False
