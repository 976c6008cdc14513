"""Set up the training loop for a run, with its schedule and what an earlier attempt left, and run it."""

import time
from dataclasses import replace

from traindock_core.planning.budgets import MOST_EPOCHS
from traindock_core.planning.forecast import Cost, Forecast, expected_gflops
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import Resumed

from ..data.loaders import Loader
from ..devices import Device
from ..models.learner import Learner
from ..models.state import CheckpointState
from ..reporting.monitor import Monitor
from .loop import TrainingLoop
from .reports import STEPS
from .run import TrainingRun
from .schedule import BudgetedSchedule, LearningRateSchedule


def run_loop(
    run: TrainingRun,
    network: Learner,
    loaders: tuple[Loader, Loader],
    *,
    plan: Plan,
    costs: tuple[Forecast, Cost],
    state: CheckpointState | None,
    device: Device,
    monitor: Monitor,
) -> tuple[TrainingLoop, int]:
    """Return the loop once it has ended, and the epoch whose weights the network has. `state` is emptied.

    `loaders` are for training and validation. `costs` has the forecast, and the features that were not in the cache.
    """

    def schedule(steps_an_epoch: int) -> LearningRateSchedule:
        if not (budget := run.spec.time_budget_seconds):
            return LearningRateSchedule(plan, steps_an_epoch)
        gflops = expected_gflops(run.speed.training_gflops, plan.precision, run.backbone, device.describe())
        (forecast, computed), seconds = costs, monitor.spent("features")[0]
        if computed.gflop:
            gflops = computed.gflop / max(seconds - computed.other_seconds, seconds / 2)
        else:  # they were in the cache, and so are the test split's
            forecast = replace(forecast, test_features=Cost())
        return BudgetedSchedule(
            plan,
            steps_an_epoch,
            most_epochs=run.spec.epochs or MOST_EPOCHS,
            costs=forecast,
            gflops=gflops,
            seconds_left=lambda: run.began + budget - time.monotonic(),
        )

    with (run.output / STEPS).open("w", newline="") as steps:
        loop = TrainingLoop(
            network,
            *loaders,
            spec=run.spec,
            plan=plan,
            device=device,
            monitor=monitor,
            steps_file=steps,
            checkpointer=run.checkpointer,
            schedule=schedule,
            team=run.team,
            teacher_logits=run.teacher_logits,
        )
        if state:
            loop.restore(state)
            monitor.restore(state)
            if not run.candidates:  # the best of them was chosen, and not interrupted
                monitor.send(Resumed(run.step_taken_over(state), loop.epochs))
            state.tensors = {}
        return loop, loop.run()
