"""Every change of a job's status. A worker's changes carry its attempt's token, and do nothing without it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from redis.client import Pipeline

from .backend import Backend
from .entities import FINAL, Attempt, Environment, Failure, Job, Model, StoredFile, TrainResult, now
from .errors import Conflict
from .hardware import Worker
from .journal import Journal
from .spec import Choice


def submit(backend: Backend, job: Job) -> Job:
    return backend.records.create(job, also=_announce)


def start(backend: Backend, job_id: str, worker: Worker, token: str) -> Job:
    """Begin an attempt. The job that comes back has this token only if it was still queued."""

    def change(job: Job) -> Job:
        if job.status != "queued":
            return job
        attempt = Attempt(
            number=len(job.attempts) + 1,
            token=token,
            worker=worker.name,
            device=worker.device.id,
            started_at=now(),
        )
        return replace(job, status="running", attempts=(*job.attempts, attempt))

    return backend.records.update(Job, job_id, change, also=_announce)


def record_plan(backend: Backend, job_id: str, token: str, plan: dict[str, Choice], environment: Environment) -> Job:
    change = _if_held(token, lambda job: replace(job, plan=plan, environment=environment))
    return backend.records.update(Job, job_id, change)


def succeed(
    backend: Backend, job_id: str, token: str, result: TrainResult, files: Sequence[StoredFile], model: Model
) -> Job:
    change = _if_held(token, lambda job: _finished(job, "succeeded", result=result, files=tuple(files)))
    return backend.records.update(Job, job_id, change, also=_announce, creating=[model])


def fail(backend: Backend, job_id: str, token: str, error: Failure) -> Job:
    change = _if_held(token, lambda job: _finished(job, "failed", error=error))
    return backend.records.update(Job, job_id, change, also=_announce)


def fail_waiting(backend: Backend, job_id: str, error: Failure) -> Job:
    def change(job: Job) -> Job:
        return _finished(job, "failed", error=error) if job.status == "queued" else job

    return backend.records.update(Job, job_id, change, also=_announce)


def requeue(backend: Backend, job_id: str, token: str, cause: Failure, *, counted: bool) -> Job:
    """End an attempt that was cut short, and queue the job again unless it has had too many."""

    def change(job: Job) -> Job:
        job = replace(job, status="queued", attempts=_closed(job, cause, counted=counted))
        lost = [attempt for attempt in job.attempts if attempt.counted and attempt.error]
        if len(lost) < backend.settings.max_attempts:
            return job
        causes = " ".join(f"Attempt {one.number}: {one.error.message}" for one in lost if one.error)
        error = Failure("too_many_attempts", f"Gave up after {len(lost)} attempts. {causes}")
        return _finished(job, "failed", error=error)

    return backend.records.update(Job, job_id, _if_held(token, change), also=_announce)


def cancel(backend: Backend, job_id: str) -> Job:
    def change(job: Job) -> Job:
        if job.status == "cancelled":
            return job
        if job.status in FINAL:
            raise Conflict("job_finished", f"The job {job.id} has already {job.status}.")
        return _finished(job, "cancelled")

    return backend.records.update(Job, job_id, change, also=_announce)


def _if_held(token: str, change: Callable[[Job], Job]) -> Callable[[Job], Job]:
    return lambda job: change(job) if job.token == token else job


def _finished(job: Job, status: Any, *, error: Failure | None = None, **changes: Any) -> Job:
    return replace(job, status=status, error=error, attempts=_closed(job, error), finished_at=now(), **changes)


def _closed(job: Job, error: Failure | None, *, counted: bool = True) -> tuple[Attempt, ...]:
    if job.status != "running":
        return job.attempts
    return (*job.attempts[:-1], replace(job.attempts[-1], finished_at=now(), error=error, counted=counted))


def _announce(pipe: Pipeline, job: Job) -> None:
    error = job.error or (job.attempts[-1].error if job.attempts else None)
    Journal(pipe).append(job.id, "status", {"status": job.status, "attempt": len(job.attempts), "error": error})
