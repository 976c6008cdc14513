"""Define what a job holds as one trial of a sweep."""

from dataclasses import dataclass
from typing import Any


def with_tie_break(value: float, loss: float) -> float:
    """Return a validation score, less a share of the loss that is too small to do more than break a tie."""
    return value - 1e-7 * min(loss, 10)


@dataclass(frozen=True, kw_only=True)
class TrialScore:
    """This is how a trial did on validation. `metric` is the name of `value` in the API."""

    metric: str
    value: float
    loss: float
    images: int
    curve: tuple[float, ...]  # each epoch's value, `with_tie_break`
    total_epochs: int

    @property
    def objective(self) -> float:
        """Return the one number that a sweep seeks to raise."""
        return with_tie_break(self.value, self.loss)


@dataclass(frozen=True, kw_only=True)
class SweepTrial:
    """A trial trains, gets its `score`, and pauses. Only the `chosen` one goes on to the test and the export."""

    sweep: str
    number: int  # from 1
    options: dict[str, Any]  # in which it differs from the sweep's own
    score: TrialScore | None = None
    pruned: bool = False  # its score is then that of its last epoch
    chosen: bool = False
