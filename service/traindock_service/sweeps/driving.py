"""Take each unfinished sweep one step further. A step can be repeated, or taken by two keepers at once."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from traindock_core.entities import FINAL, Dataset, Delivery, Failure, Job, JobStatus, Sweep, now
from traindock_core.entities.candidates import Standings
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.kinds.train import TrainResult
from traindock_core.planning.planner import awaits_probe
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.scheduling.matching import can_run, hardware_of
from traindock_core.scheduling.placement import idle_workers
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.ids import new_id

from .space import default_space, settled_options
from .trials import leader_of, new_final, new_trial, options_of, trial_of, trials_of

log = logging.getLogger(__name__)


def drive_sweeps(backend: Backend) -> None:
    """Advance every unfinished sweep. A fault in one does not hold up the others."""
    for sweep in backend.records.scan(Sweep, "unfinished"):
        try:
            advance(backend, sweep)
        except NotFound:  # deleted meanwhile
            continue
        except OUTAGE:
            raise
        except Exception as error:
            log.exception("The sweep %s cannot go on.", sweep.id)
            _stop(backend, sweep, Failure("internal_error", f"{type(error).__name__}: {error}"))


def advance(backend: Backend, sweep: Sweep) -> None:
    """Prune the hopeless trials and add new ones, or else have the best one finished, or end the sweep."""
    for job in trials_of(backend.records, sweep.id) if sweep.cancelling else ():
        with suppress(Conflict):  # it has ended
            lifecycle.cancel(backend, job.id)
    trials = trials_of(backend.records, sweep.id)
    leader = leader_of(trials)
    _drop_spent_states(backend, sweep, trials, leader)
    if leader and trial_of(leader).final:
        if leader.status in FINAL:
            error = None if leader.status == "succeeded" else sweep.error or leader.error
            _end(backend, sweep, "failed" if error else leader.status, error, leader)
    elif sweep.cancelling and leader:  # it gets a final that can be retried
        _store_job(backend, sweep, replace(new_final(leader), status="cancelled", finished_at=now()), len(trials))
        advance(backend, sweep)
    elif sweep.cancelling:
        _end(backend, sweep, "failed" if sweep.error else "cancelled", sweep.error)
    elif trials and trials[0].error and not trials[0].attempts:  # no other would start either
        _stop(backend, sweep, trials[0].error)
    elif len(trials) < sweep.trials or any(job.status not in FINAL for job in trials):
        if sweep.prune:
            _prune(backend, trials)
        if len(trials) < sweep.trials:
            _add_trials(backend, sweep, trials)
    elif leader:
        _store_job(backend, sweep, new_final(leader), len(trials))
        try_dispatch(backend)
    else:
        causes = dict.fromkeys(job.error.message for job in trials if job.error)
        message = " ".join([f"None of its {len(trials)} trials trained to the end.", *list(causes)[:3]])
        _end(backend, sweep, "failed", Failure("no_trial_finished", message))


def _drop_spent_states(backend: Backend, sweep: Sweep, trials: Sequence[Job], leader: Job | None) -> None:
    """Delete the last state of each trial that is beaten, and the best one's once it has a model."""
    has_model = leader and leader.result and leader.result.model
    for job in backend.records.scan(Job, f"sweep:{sweep.id}") if has_model else trials:
        if job.status == "succeeded" and job.checkpoints and job is not leader:
            backend.records.flush()  # the bucket must know of the better one before this one's state goes
            lifecycle.drop_checkpoints(backend, job)


def _prune(backend: Backend, trials: Sequence[Job]) -> None:
    """Have each hopeless trial succeed with the score that it has reached. Its worker then stops it."""
    so_far = {}
    for job in trials:
        # The defaults always train to the end, so that the best is never worse than they are.
        # So does a trial with candidates, as the curve of one says nothing of the next.
        may_go = job.status == "running" and trial_of(job).options and job.plan and "candidate" not in job.plan
        if may_go and (epochs := [*map(EpochMetrics.from_json, backend.journal.epochs(job.id))]):
            total = backend.journal.progress([job.id])[0].total_epochs
            if total and epochs[-1].epoch == len(epochs):  # Redis may have lost the earlier ones
                so_far[job.id] = replace(
                    epochs[-1].as_candidate(epochs, total, epochs[-1].validation_loss), pruned=True
                )
    if so_far:
        from .study import find_hopeless  # Optuna is slow to import, and most keepers never need it

        for job in find_hopeless(trials, so_far):
            task, last = backend.records.get(Dataset, str(job.spec.dataset)).contents.task, so_far[job.id]
            result = TrainResult(task=task, validation_score=last.validation_score)
            lifecycle.succeed(backend, job.id, str(job.token), Outcome(result=result, standings=Standings((last,))))


def _add_trials(backend: Backend, sweep: Sweep, trials: list[Job]) -> None:
    """Add a trial for each idle worker, and keep one waiting. The rest are chosen later, when more is known."""
    dataset = backend.records.get(Dataset, str(sweep.spec.dataset))  # which the sweep keeps from being deleted
    if error := dataset.error:
        return _stop(backend, sweep, Failure("dataset_failed", f"The dataset {dataset.id} failed: {error.message}"))
    if dataset.status != "ready":
        return None
    idle = {hardware_of(one) for one in idle_workers(backend.fleet.workers()) if can_run(one, sweep.spec)}
    room, settled = len(idle) // sweep.spec.workers_needed, {}
    if sweep.starts_with_defaults:
        if not (plan := trials[0].plan) and trials[0].status in FINAL:
            return _stop(backend, sweep, trials[0].error)
        if not plan or (awaits_probe(plan) and trials[0].status == "running" and not room):
            return None
        if "candidate" in plan and trials[0].status not in FINAL:  # the space is around the one that it keeps
            return None
        sweep = replace(sweep, search=sweep.search or default_space(sweep.spec, plan))
        settled = settled_options(sweep.spec, plan)
    unoffered = backend.fleet.holders([job.id for job in trials if job.status == "queued"]).count(None)
    wanted = min(room + 1 - unoffered, sweep.trials - len(trials))
    if wanted <= 0:
        return None
    from .study import suggest

    for _ in range(wanted):
        tried = [options_of(sweep, job) for job in trials]
        options = suggest(sweep.search or {}, trials, tried, sweep.trials, getattr(sweep.spec, "seed", 0))
        trials.append(new_trial(sweep, len(trials) + 1, options, settled))
        if not _store_job(backend, sweep, trials[-1], len(trials) - 1):
            break
    return try_dispatch(backend)


def _store_job(backend: Backend, sweep: Sweep, job: Job, seen: int) -> bool:
    """Store a job unless the sweep has been cancelled meanwhile, or has over `seen` jobs. Return whether it was."""
    index, job = f"sweep:{sweep.id}", lifecycle.with_dataset_state(backend, job)

    def change(stored: Sweep) -> Sweep:
        is_next = backend.records.count(Job, index) == seen and stored.cancelling == sweep.cancelling
        return replace(stored, search=stored.search or sweep.search) if is_next else stored

    try:
        backend.records.update(Sweep, sweep.id, change, creating=lambda *_: [job], watching=[(Job, index)])
    except Invalid as error:  # its dataset or its model has been deleted
        _stop(backend, sweep, Failure(error.code, error.message))
    return backend.records.find(Job, job.id) is not None


def _stop(backend: Backend, sweep: Sweep, error: Failure | None) -> None:
    """Have the next step cancel the trials, and end the sweep with this error."""
    backend.records.update(
        Sweep,
        sweep.id,
        lambda old: old if old.cancelling or old.finished_at else replace(old, cancelling=True, error=error),
    )


def _end(backend: Backend, sweep: Sweep, status: JobStatus, error: Failure | None, best: Job | None = None) -> None:
    def deliveries(_: Sweep, new: Sweep) -> list[Delivery]:
        if not new.webhook or status not in new.webhook.statuses:
            return []
        data: dict[str, object] = {"id": new.id, "status": status, "job": best and best.id}
        data |= {"model": best and best.result and best.result.model, "error_code": error and error.code}
        return [Delivery(id=new_id("msg"), project=new.project, job=new.id, type=f"sweep.{status}", data=data)]

    def change(old: Sweep) -> Sweep:
        return old if old.finished_at else replace(old, status=status, error=error, finished_at=now())

    backend.records.update(Sweep, sweep.id, change, creating=deliveries)
