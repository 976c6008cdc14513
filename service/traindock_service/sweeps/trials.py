"""Make a sweep's trials, and read them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from traindock_core.entities import Handling, Job, Sweep
from traindock_core.entities.candidates import TrainingCandidate
from traindock_core.entities.trials import Trial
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
        trial=Trial(sweep=sweep.id, number=number, options=options),
    )


def new_final(best: Job) -> Job:
    """Return the job that finishes the best trial. It shares that trial's checkpoint, as both go with their sweep."""
    same = ("project", "created_by", "spec", "metadata", "plan", "standings", "checkpoints")
    handling = Handling(priority=best.handling.priority)  # no time limit may fail a sweep that has trained
    trial = replace(trial_of(best), final=True)
    return Job(id=new_id("job"), trial=trial, handling=handling, **{name: getattr(best, name) for name in same})


def trials_of(records: Records, sweep_id: str) -> list[Job]:
    """Return a job for each of a sweep's trials, in order. For the best, that is its final once it has one."""
    jobs = sorted(records.scan(Job, f"sweep:{sweep_id}"), key=lambda job: (trial_of(job).number, trial_of(job).final))
    return list({trial_of(job).number: job for job in jobs}.values())


def candidate_of(job: Job) -> TrainingCandidate | None:
    """Return the candidate that a trial enters in its sweep, or None if it has not stopped training."""
    return job.standings.best if job.status == "succeeded" or trial_of(job).final else None


def trial_of(job: Job) -> Trial:
    """Return what a sweep's job holds as a trial."""
    assert job.trial
    return job.trial


def options_of(sweep: Sweep, job: Job) -> dict[str, Any]:
    """Return a trial's value of each searched option. The trial of the defaults has them from its plan."""
    planned = {name: job.plan[name].value for name in sweep.search or () if job.plan and name in job.plan}
    return trial_of(job).options or planned


def leader_of(jobs: Sequence[Job]) -> Job | None:
    """Return the final, or else the best trial so far of those that trained to the end."""
    merits = {job.id: (trial_of(job).final, one.merit) for job in jobs if (one := candidate_of(job)) and not one.pruned}
    return max((job for job in jobs if job.id in merits), key=lambda job: merits[job.id], default=None)
