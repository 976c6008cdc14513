"""Make a sweep's trials, and read them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from traindock_core.entities import Job, Sweep
from traindock_core.entities.trials import SweepTrial
from traindock_core.store.ids import new_id
from traindock_core.store.records import Records


def new_trial(sweep: Sweep, number: int, options: dict[str, Any], settled: dict[str, Any] | None = None) -> Job:
    """Return the job of a trial with these searched options. `settled` has others that it shares with the first."""
    spec: Any = sweep.spec
    return Job(
        id=new_id("job"),
        project=sweep.project,
        created_by=sweep.created_by,
        spec=replace(spec, **(settled or {}), **options),
        # A later trial waits behind its own sweep's others, for as long as they take.
        handling=sweep.handling if number == 1 else replace(sweep.handling, max_wait_seconds=None),
        metadata=sweep.metadata,
        trial=SweepTrial(sweep=sweep.id, number=number, options=options),
    )


def trials_of(records: Records, sweep_id: str) -> list[Job]:
    """Return a sweep's trials, in the order that they were made."""
    return sorted(records.scan(Job, f"sweep:{sweep_id}"), key=lambda job: (trial_of(job).number, job.id))


def trial_of(job: Job) -> SweepTrial:
    """Return what a sweep's job holds as a trial."""
    assert job.trial
    return job.trial


def options_of(sweep: Sweep, job: Job) -> dict[str, Any]:
    """Return a trial's value of each searched option. The trial of the defaults has them from its plan."""
    planned = {name: job.plan[name].value for name in sweep.search or () if job.plan and name in job.plan}
    return trial_of(job).options or planned


def leader_of(trials: Sequence[Job]) -> Job | None:
    """Return the trial that has been chosen, or else the best so far of those that have not been beaten."""
    contenders = [
        (trial.chosen, trial.score.objective, -trial.number, job.id, job)
        for job in trials
        if (trial := trial_of(job)).score and not trial.pruned and (trial.chosen or job.status != "succeeded")
    ]
    return max(contenders)[-1] if contenders else None
