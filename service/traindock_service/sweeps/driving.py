"""Take each unfinished sweep one step further. A step can be repeated, or taken by two keepers at once."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from traindock_core.entities import FINAL, Dataset, Delivery, Failure, Job, JobStatus, Sweep, now
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.planning.planner import awaits_probe
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.scheduling.matching import can_run, hardware_of
from traindock_core.scheduling.placement import idle_workers
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.ids import new_id

from .space import default_space, settled_options
from .trials import leader_of, new_trial, options_of, trial_of, trials_of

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
    """Retire the beaten trials and prune the hopeless ones. Then add trials, or finish the best, or end the sweep."""
    trials = trials_of(backend.records, sweep.id)
    leader = leader_of(trials)
    for job in trials:
        if job.is_parked and job is not leader:
            backend.records.flush()  # the bucket must know of the better one before this one's state goes
            _drop_checkpoints(backend, job, lifecycle.retire_trial(backend, job.id))
    training = [job for job in trials if job.status not in FINAL and not trial_of(job).score]
    if sweep.cancelling:
        _cancel(backend, sweep, trials, leader)
    elif trials and not trials[0].attempts and (error := trials[0].error) and error.code == "wait_limit":
        _stop(backend, sweep, error)
    elif len(trials) < sweep.trials or training:
        if sweep.prune:
            _prune(backend, sweep, trials)
        if len(trials) < sweep.trials:
            _add_trials(backend, sweep, trials)
    elif not leader:
        causes = dict.fromkeys(job.error.message for job in trials if job.error)
        message = " ".join([f"None of its {len(trials)} trials trained to the end.", *list(causes)[:3]])
        _end(backend, sweep, "failed", Failure("no_trial_finished", message))
    elif leader.is_parked:
        lifecycle.choose_trial(backend, leader.id)
        try_dispatch(backend)
    elif leader.status in FINAL:
        _end(backend, sweep, leader.status, leader.error, leader)


def _cancel(backend: Backend, sweep: Sweep, trials: Sequence[Job], leader: Job | None) -> None:
    for job in trials:
        if job.status not in FINAL:
            with suppress(Conflict):
                lifecycle.cancel(backend, job.id)
    if leader and (leader := backend.records.get(Job, leader.id)).status == "succeeded":  # the cancel came too late
        _end(backend, sweep, "succeeded", None, leader)
    else:
        _end(backend, sweep, "failed" if sweep.error else "cancelled", sweep.error)


def _prune(backend: Backend, sweep: Sweep, trials: Sequence[Job]) -> None:
    so_far = {}
    for job in trials:
        # The defaults always train to the end, so that the best is never worse than they are.
        may_go = job.status == "running" and trial_of(job).options and not trial_of(job).score
        if may_go and job.plan and (epochs := [*map(EpochMetrics.from_json, backend.journal.epochs(job.id))]):
            total = backend.journal.progress([job.id])[0].total_epochs
            if total and epochs[-1].epoch == len(epochs):  # Redis may have lost the earlier ones
                so_far[job.id] = epochs[-1].as_trial_score(epochs, total, epochs[-1].validation_loss)
    if so_far:
        from .study import find_hopeless  # Optuna is slow to import, and most keepers never need it

        for id in find_hopeless(trials, so_far):
            before = backend.records.get(Job, id)
            _drop_checkpoints(backend, before, lifecycle.prune_trial(backend, id, so_far[id]))


def _add_trials(backend: Backend, sweep: Sweep, trials: list[Job]) -> None:
    """Add a trial for each idle worker, and keep one waiting. The rest are chosen later, when more is known."""
    dataset = backend.records.find(Dataset, str(sweep.spec.dataset))
    if not dataset or dataset.error:
        cause = f"failed: {dataset.error.message}" if dataset and dataset.error else "was deleted."
        code = "dataset_failed" if dataset else "dataset_deleted"
        return _stop(backend, sweep, Failure(code, f"The dataset {sweep.spec.dataset} {cause}"))
    if dataset.status != "ready":
        return None
    idle = {hardware_of(one) for one in idle_workers(backend.fleet.workers()) if can_run(one, sweep.spec)}
    room, settled = len(idle) // sweep.spec.workers_needed, {}
    if sweep.starts_with_defaults:
        if not (plan := trials[0].plan) and trials[0].status in FINAL:
            return _stop(backend, sweep, trials[0].error)
        if not plan or (awaits_probe(plan) and trials[0].status == "running" and not room):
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
        if not _store_trial(backend, sweep, trials[-1]):
            break
    return try_dispatch(backend)


def _store_trial(backend: Backend, sweep: Sweep, job: Job) -> bool:
    """Store a trial unless the sweep is being cancelled, or another keeper has added one. Return whether it was."""
    index = f"sweep:{sweep.id}"

    def change(stored: Sweep) -> Sweep:
        is_next = backend.records.count(Job, index) + 1 == trial_of(job).number
        return replace(stored, search=stored.search or sweep.search) if is_next and not stored.cancelling else stored

    try:
        announce = lifecycle.announcing([job])
        backend.records.update(
            Sweep, sweep.id, change, also=announce, creating=lambda *_: [job], watching=[(Job, index)]
        )
    except Invalid as error:  # its dataset or its model has been deleted
        _stop(backend, sweep, Failure(error.code, error.message))
    return backend.records.find(Job, job.id) is not None


def _drop_checkpoints(backend: Backend, before: Job, after: Job) -> None:
    for checkpoint in set(before.checkpoints) - set(after.checkpoints) if after.status in FINAL else ():
        backend.storage.delete(checkpoint.file.key)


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
