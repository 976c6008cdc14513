"""Make every change to a job. A worker's change carries its attempt's token, and does nothing if that is stale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from ..effects import effects_of
from ..effects.base import Refused, RunAgain
from ..entities import (
    FINAL,
    Actor,
    Attempt,
    Dataset,
    Delivery,
    Failure,
    Job,
    Peer,
    Record,
    now,
)
from ..entities.hardware import Worker
from ..entities.inboxes import Pack
from ..entities.spec import Choice
from ..errors import DISK_FULL, Conflict
from ..planning.plan import SMALLEST_MICRO_BATCH
from ..process.handlers import Outcome
from ..store.backend import Backend
from ..store.codec import R
from ..store.ids import new_id
from ..store.records import Index
from .news import News, with_news


def submit(backend: Backend, job: Job) -> Job:
    """Store a new job. A repeated request returns the job that it made before."""
    return backend.records.create(with_dataset_state(backend, job))


def submit_with(backend: Backend, owner: R, jobs: Sequence[Job]) -> R:
    """Store a record and the jobs that it owns in one transaction, and return the record."""
    return backend.records.create(owner, companions=[with_dataset_state(backend, job) for job in jobs])


def is_dataset_ready(backend: Backend, dataset_id: str) -> bool:
    """Return whether jobs on a dataset can start."""
    dataset = backend.records.find(Dataset, dataset_id)
    return dataset is not None and dataset.status == "ready"


def await_dataset(backend: Backend, job_id: str, *, awaits: bool) -> Job:
    """Move a queued job to the lane that waits for its dataset, or out of it."""
    return _update(
        backend,
        job_id,
        _if_queued(lambda job: job if job.awaits_dataset == awaits else replace(job, awaits_dataset=awaits)),
    )


def start(backend: Backend, job_id: str, worker: Worker, token: str, peers: tuple[Peer, ...] = ()) -> Job:
    """Begin an attempt. The returned job has this token only if it was still queued."""

    def change(job: Job) -> Job:
        if len(peers) + 1 != job.device_count:
            return job
        attempt = Attempt(
            number=len(job.attempts) + 1,
            token=token,
            worker=worker.name,
            device=worker.device.id,
            peers=peers,
            started_at=now(),
        )
        return replace(job, status="running", attempts=(*job.attempts, attempt), awaits_dataset=False)

    return _update(backend, job_id, _if_queued(change))


def record(backend: Backend, job_id: str, token: str, news: News) -> Job:
    """Put what the running attempt has reported in the job's record."""
    made: list[Record] = []

    def change(job: Job) -> Job:
        if isinstance(news, Pack):
            made[:] = effects_of(backend.records, job).published([news])
        return with_news(job, news)

    return _update(backend, job_id, _if_held(token, change), made)


def succeed(backend: Backend, job_id: str, token: str, outcome: Outcome) -> Job:
    """Mark a running job as succeeded, with its result and its kind's effects. Drop its spent checkpoints.

    The effects may fail the job instead, or queue it again.
    """
    job = backend.records.get(Job, job_id)
    effects = effects_of(backend.for_project(job.project).records, job)
    action = effects.audit_action(outcome)
    view = backend.for_project(job.project, Actor(name=job.created_by, action=action) if action else None)
    made: list[Record] = []

    def change(job: Job) -> Job:
        result, made[:] = effects_of(view.records, job).apply(outcome)
        job = replace(job, standings=outcome.standings or job.standings)
        kept = job.best_checkpoints if outcome.standings else ()
        return _finished(job, "succeeded", result=result, files=outcome.files, checkpoints=kept)

    try:
        return _update(view, job_id, _if_held(token, change), made, effects.indexes_read(outcome))
    except Refused as refusal:
        return fail(backend, job_id, token, refusal.failure)
    except RunAgain as stale:
        spec = stale.spec
    return _update(
        backend, job_id, _if_held(token, lambda job: _requeued(backend, replace(job, spec=spec), None, counted=False))
    )


def drop_checkpoints(backend: Backend, job: Job) -> None:
    """Delete the checkpoints of a finished job, from which nothing will go on."""
    _update(backend, job.id, lambda job: replace(job, checkpoints=()) if job.checkpoints else job)
    for checkpoint in job.checkpoints:
        backend.storage.delete(checkpoint.file.key)


def finished_at_once(job: Job) -> list[Record]:
    """Return the records that store a job which needed no worker, as part of another transaction."""
    done = _finished(job, "succeeded")
    return [done, *_deliveries(job, done)]


def fail(backend: Backend, job_id: str, token: str, error: Failure) -> Job:
    """Mark a running job as failed, with no further attempt."""
    return _update(backend, job_id, _if_held(token, lambda job: _finished(job, "failed", error=error)))


def fail_waiting(backend: Backend, job_id: str, error: Failure) -> Job:
    """Mark a job as failed, if it is still queued."""
    return _update(backend, job_id, _if_queued(lambda job: _finished(job, "failed", error=error)))


def requeue(backend: Backend, job_id: str, token: str, cause: Failure | None, *, counted: bool) -> Job:
    """End an attempt that was cut short, and queue the job again unless it has had too many."""
    return _update(backend, job_id, _if_held(token, lambda job: _requeued(backend, job, cause, counted=counted)))


def requeue_smaller(backend: Backend, job_id: str, token: str, cause: Failure) -> Job:
    """Queue a job again with half the micro-batch size, after it ran out of memory.

    The job fails instead if it is not resumable, or if its micro-batches cannot be smaller.
    """

    def change(job: Job) -> Job:
        if not job.spec.resumable:
            return _finished(job, "failed", error=cause)
        if not job.plan:  # it had not come to any batch
            return _requeued(backend, job, cause, counted=True)
        micro, whole = (cast(int, job.plan[name].value) for name in ("micro_batch_size", "batch_size"))
        if (size := min(micro, math.ceil(whole / job.device_count))) <= SMALLEST_MICRO_BATCH:
            message = (
                f"{cause.message} It was taking {size} images at a time. Lower image_size, or use a smaller model."
            )
            return _finished(job, "failed", error=Failure(cause.code, message))
        reason = f"{size} images at a time ran out of memory; batch norm now sees these smaller parts"
        plan = job.plan | {"micro_batch_size": Choice(max(SMALLEST_MICRO_BATCH, size // 2), reason)}
        return _requeued(backend, replace(job, plan=plan), cause, counted=False)

    return _update(backend, job_id, _if_held(token, change))


def cancel(backend: Backend, job_id: str) -> Job:
    """Cancel a job. Raise `Conflict` if it has already succeeded or failed."""
    return _update(
        backend,
        job_id,
        lambda job: job if job.status == "cancelled" else _finished(_require_unfinished(job), "cancelled"),
    )


def pause(backend: Backend, job_id: str) -> Job:
    """Pause a job. A running job stays running until its worker has stored a checkpoint."""

    def change(job: Job) -> Job:
        if _require_unfinished(job).status == "queued":
            return replace(job, status="paused")
        return replace(job, pausing=True) if job.status == "running" and not job.pausing else job

    return _update(backend, job_id, change)


def resume(backend: Backend, job_id: str) -> Job:
    """Queue a paused job again, or withdraw a pause that has not yet taken effect."""

    def change(job: Job) -> Job:
        if _require_unfinished(job).status == "paused":
            return replace(job, status="queued", requeued_at=now())
        return replace(job, pausing=False) if job.pausing else job

    return _update(backend, job_id, change)


def _update(
    backend: Backend,
    job_id: str,
    change: Callable[[Job], Job],
    made: Sequence[Record] = (),
    watching: Sequence[Index] = (),
) -> Job:
    """Change a job. Its webhook delivery and what it `made` are written with it, or not at all."""

    def companions(old: Job, new: Job) -> Sequence[Record]:
        return [*made, *_effects_of_failure(backend, old, new), *_deliveries(old, new)]

    return backend.records.update(Job, job_id, change, creating=companions, watching=watching)


def with_dataset_state(backend: Backend, job: Job) -> Job:
    """Return a new job with its dataset's first version, and with whether it must wait for that dataset."""
    if not job.spec.dataset:
        return job
    if not (dataset := backend.records.find(Dataset, job.spec.dataset)):
        return replace(job, awaits_dataset=True)
    return replace(job, awaits_dataset=dataset.status != "ready", first_version=dataset.files_owner)


def _effects_of_failure(backend: Backend, old: Job, new: Job) -> list[Record]:
    if not new.error or old.error:
        return []
    return effects_of(backend.for_project(new.project).records, new).of_failure(new.error)


def _deliveries(old: Job, new: Job) -> list[Delivery]:
    if new.status == old.status or not new.webhook or new.status not in new.webhook.statuses:
        return []
    data = {"id": new.id, "status": new.status, "attempt": len(new.attempts)}
    data |= {"model": new.result and new.result.model, "error_code": new.error and new.error.code}
    return [Delivery(id=new_id("msg"), project=new.project, job=new.id, type=f"job.{new.status}", data=data)]


def _if_held(token: str, change: Callable[[Job], Job]) -> Callable[[Job], Job]:
    return lambda job: change(job) if job.token == token else job


def _if_queued(change: Callable[[Job], Job]) -> Callable[[Job], Job]:
    return lambda job: change(job) if job.status == "queued" else job


def _require_unfinished(job: Job) -> Job:
    if job.status in FINAL:
        again = "" if job.status == "succeeded" else " Its `retry` makes a new job that goes on from its checkpoint."
        was = "was already cancelled" if job.status == "cancelled" else f"has already {job.status}"
        raise Conflict("job_finished", f"The job {job.id} {was}.{again}")
    return job


def _requeued(backend: Backend, job: Job, cause: Failure | None, *, counted: bool) -> Job:
    status: Any = "paused" if job.pausing else "queued"
    job = replace(
        job, status=status, pausing=False, requeued_at=now(), attempts=_closed_attempts(job, cause, counted=counted)
    )
    lost = [attempt for attempt in job.attempts if attempt.counted and attempt.error]
    if not counted or len(lost) < backend.settings.max_attempts:
        return job
    if cause and cause.code == DISK_FULL:
        return _finished(job, "failed", error=cause)
    causes = " ".join(f"Attempt {one.number}: {one.error.message}" for one in lost if one.error)
    return _finished(job, "failed", error=Failure("too_many_attempts", f"Gave up after {len(lost)} attempts. {causes}"))


def _finished(job: Job, status: Any, *, error: Failure | None = None, **changes: Any) -> Job:
    attempts = _closed_attempts(job, error)
    return replace(job, status=status, error=error, attempts=attempts, pausing=False, finished_at=now(), **changes)


def _closed_attempts(job: Job, error: Failure | None, *, counted: bool = True) -> tuple[Attempt, ...]:
    if job.status != "running":
        return job.attempts
    return (*job.attempts[:-1], replace(job.attempts[-1], finished_at=now(), error=error, counted=counted))
