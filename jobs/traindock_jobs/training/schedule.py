"""A schedule says how many steps a run takes, and the learning rate of each."""

import math
import time
from collections.abc import Callable

from traindock_core.planning.forecast import Forecast
from traindock_core.planning.plan import Plan

from ..models.state import CheckpointState

_FEWEST_STEPS = 10
_RESOLUTION = 10_000


class LearningRateSchedule:
    """Follows the plan's learning rates for the plan's fixed number of epochs."""

    def __init__(self, plan: Plan, steps_an_epoch: int) -> None:
        self._plan, self._steps_an_epoch = plan, steps_an_epoch
        self.total_steps = plan.epochs * steps_an_epoch

    @property
    def total_epochs(self) -> int:
        """The number of epochs in `total_steps`, counting a last partial one."""
        return math.ceil(self.total_steps / self._steps_an_epoch)

    def rate(self, step: int) -> float:
        """Return the learning rate of a step, counted from 0. Call it exactly once before each step."""
        return self._plan.learning_rate_at(step, self.total_steps)

    def save(self, state: CheckpointState) -> None:
        """Put the schedule's state in a checkpoint. A fixed schedule has none."""

    def restore(self, state: CheckpointState) -> None:
        """Take the schedule's state from a checkpoint. A fixed schedule has none."""


class BudgetedSchedule(LearningRateSchedule):
    """Stretches the learning rates over as many steps as the time budget allows, at the speed seen so far."""

    def __init__(
        self,
        plan: Plan,
        steps_an_epoch: int,
        *,
        most_epochs: int,
        costs: Forecast,
        gflops: float,
        seconds_left: Callable[[], float],
    ) -> None:
        """`gflops` is the device's speed as guessed before any step. It is used to time the work after training."""
        super().__init__(plan, steps_an_epoch)
        self._most_steps = most_epochs * steps_an_epoch
        self._costs, self._gflops, self._seconds_left = costs, gflops, seconds_left
        self._progress = 0.0
        self._timed_from: tuple[int, float] | None = None
        self._calls = 0
        self._finish_cost = costs.finish + costs.validation + costs.test_features

    def rate(self, step: int) -> float:
        self._calls += 1
        if self._calls == 2:  # after the warm-up
            self._timed_from = step, time.monotonic()
        elif self._timed_from:
            self._refit(step, (time.monotonic() - self._timed_from[1]) / (step - self._timed_from[0]))
        rate = self._plan.learning_rate_at(int(self._progress * _RESOLUTION), _RESOLUTION)
        self._progress += (1 - self._progress) / (self.total_steps - step + 1)
        return rate

    def _refit(self, step: int, seconds_a_step: float) -> None:
        """Set `total_steps` to what fits in the time left. `seconds_a_step` includes validation between epochs."""
        steps = self._costs.steps
        arithmetic = seconds_a_step * self._steps_an_epoch - steps.other_seconds
        # A head's steps have too little arithmetic to tell the device's speed by.
        gflops = (
            steps.gflop / arithmetic
            if steps.gflop / self._gflops > 2 * steps.other_seconds and arithmetic > 0
            else self._gflops
        )
        left = self._seconds_left() - self._finish_cost.seconds(gflops)
        self.total_steps = min(self._most_steps, max(step + 1, _FEWEST_STEPS, step + math.floor(left / seconds_a_step)))

    def save(self, state: CheckpointState) -> None:
        state.values["pace"] = [self._progress, self.total_steps]

    def restore(self, state: CheckpointState) -> None:
        self._progress, self.total_steps = state.values["pace"]
