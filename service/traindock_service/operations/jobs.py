from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from traindock_core.effects.promotions import bound_to_endpoint
from traindock_core.entities import FINAL, Checkpoint, Dataset, Job, Request, metadata_index
from traindock_core.entities.progress import Progress
from traindock_core.errors import Conflict, Invalid, NotFound, Unavailable
from traindock_core.kinds import TrainSpec
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.scheduling.waiting import waiting_for
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.journal import decode_progress, progress_key
from traindock_core.store.records import Page
from traindock_core.store.storage.transfer import copy

from . import admission, workers
from .record_files import create_or_discard_files, delete_record
from .searching import line_indexes, matcher


@dataclass(frozen=True)
class JobView:
    """A job's record, with what is known of it only at this moment."""

    job: Job
    progress: Progress
    waiting_for: str | None

    @property
    def attempt(self) -> int:
        return len(self.job.attempts)

    @property
    def started_at(self) -> datetime | None:
        return self.job.attempts[0].started_at if self.job.attempts else None

    @property
    def worker(self) -> str | None:
        return (
            self.job.attempts[-1].worker if self.job.attempts and self.job.status not in ("queued", "paused") else None
        )

    @property
    def checkpoint(self) -> Checkpoint | None:
        return self.job.checkpoints[0] if self.job.checkpoints else None


def submit(backend: Backend, request: Request | None, **fields: Any) -> JobView:
    """`fields` are a `Job`'s."""
    job = backend.records.find_by_idempotency_key(Job, request)
    return _queue(backend, job or _checked(backend, Job(id=new_id("job"), request=request, **fields)))


def retry(
    backend: Backend, id: str, request: Request | None, spec: dict[str, Any], handling: dict[str, Any]
) -> JobView:
    """A new job that goes on from where a failed or cancelled one last stored a checkpoint."""
    if made := backend.records.find_by_idempotency_key(Job, request):
        return _queue(backend, made)
    old = backend.records.get(Job, id)
    _refuse_if_a_row(old, "Make a new comparison.")
    if not old.spec.resumable:
        raise Conflict("job_not_retryable", f"The job {id} does not train, and has no checkpoint. Ask for it again.")
    if "learning_rate" in spec and not isinstance(old.spec, TrainSpec):
        raise Invalid("invalid_request", f"learning_rate: The job {id} does not train.", field="learning_rate")
    if old.status not in ("failed", "cancelled"):
        raise Conflict("job_not_retryable", f"The job {id} is {old.status}. Only a failed or cancelled one is retried.")
    old_spec: Any = old.spec
    job = Job(
        id=new_id("job"),
        request=request,
        spec=replace(old_spec, **spec),
        handling=replace(old.handling, **handling),
        metadata=old.metadata,
        webhook=old.webhook,
        plan=old.plan,
        standings=old.standings,
        retry_of=old.id,
    )
    return _queue(backend, replace(_checked(backend, job), checkpoints=_copied_checkpoints(backend, old, job.id)))


def get(backend: Backend, id: str) -> JobView:
    job, progress = backend.records.get_with(Job, id, progress_key(id))
    return views_of(backend, [job], [decode_progress(progress)])[0]


def page(
    backend: Backend,
    status: str | None,
    kind: str | None,
    model: str | None,
    metadata: Sequence[tuple[str, str]],
    after: str | None,
    limit: int,
    *,
    dataset: str | None = None,
    search: str | None = None,
) -> Page[JobView]:
    indexes = [metadata_index(key, value) for key, value in metadata] + [
        one for one in (status, kind and f"kind:{kind}", model and f"model:{model}") if one
    ]
    records = backend.records
    indexes += line_indexes(records, dataset)
    jobs = records.page(Job, *(indexes or ["all"]), after=after, limit=limit, matching=matcher(records, search))
    return Page(views_of(backend, jobs.data), jobs.has_more)


def cancel(backend: Backend, id: str) -> JobView:
    return views_of(backend, [lifecycle.cancel(backend, id)])[0]


def pause(backend: Backend, id: str) -> JobView:
    return views_of(backend, [lifecycle.pause(backend, id)])[0]


def resume(backend: Backend, id: str) -> JobView:
    job = lifecycle.resume(backend, id)
    try_dispatch(backend)
    return views_of(backend, [job])[0]


def delete(backend: Backend, id: str) -> None:
    def check(job: Job) -> None:
        _refuse_if_a_row(job, "Delete that comparison.")
        if job.trial:
            raise Conflict("job_in_sweep", f"The job {job.id} is a trial of {job.trial.sweep}. Delete that sweep.")
        if job.status not in FINAL:
            raise Conflict("job_not_finished", f"The job {job.id} is {job.status}. Cancel it first.")

    delete_record(backend, Job, id, check)


def _queue(backend: Backend, job: Job) -> JobView:
    if not job.revision:
        submit = partial(lifecycle.submit, backend)
        job = create_or_discard_files(backend, job, submit) if job.checkpoints else submit(job)
    try_dispatch(backend)
    return views_of(backend, [job])[0]


def _copied_checkpoints(backend: Backend, old: Job, new_id: str) -> tuple[Checkpoint, ...]:
    """Copy the newest checkpoint, and that of the best candidate, so that the old job can be deleted."""

    def copy_first(checkpoints: Iterable[Checkpoint], folder: str) -> tuple[Checkpoint, ...]:
        for one in checkpoints:
            with suppress(NotFound, Invalid):
                return (replace(one, file=copy(backend.storage, one.file, Job.prefix(new_id) + folder)),)
        return ()

    newest = copy_first(old.checkpoints, "retried/")
    best = (one for one in old.best_checkpoints if newest and one.step < newest[0].step)
    return newest + copy_first(best, "retried/best/")


def _checked(backend: Backend, job: Job) -> Job:
    if isinstance(job.spec, TrainSpec):
        admission.check_training(backend, job.spec)
        job = replace(job, spec=bound_to_endpoint(backend.records, job.spec))
    if job.spec.dataset:
        dataset = admission.check_dataset(backend, job.spec.dataset)
        if isinstance(job.spec, TrainSpec):
            job = replace(job, spec=admission.fitted_to_teacher(backend, admission.fitted_to_task(job.spec, dataset)))
    admission.check_room(backend)
    return job


def _refuse_if_a_row(job: Job, instead: str) -> None:
    if job.spec.owner:
        raise Conflict("job_in_comparison", f"The job {job.id} is a row of {job.spec.owner}. {instead}")


def views_of(backend: Backend, jobs: Sequence[Job], known: Sequence[Progress] | None = None) -> list[JobView]:
    online = workers.online(backend) if any(job.status == "queued" for job in jobs) else []
    datasets = {
        id: backend.records.find(Dataset, id) for id in {j.spec.dataset for j in jobs if j.status == "queued"} if id
    }
    no_room = _lack_of_room(backend) if any(job.status == "queued" for job in jobs) else None
    views = []
    for job, progress in zip(jobs, known or backend.journal.progress([job.id for job in jobs]), strict=True):
        waiting, progress = None, job.last_progress or progress
        if job.status == "queued":
            ingesting = (dataset := datasets.get(job.spec.dataset or "")) and dataset.status == "ingesting"
            waiting = f"the dataset {job.spec.dataset} to be ingested" if ingesting else waiting_for(job, online)
            waiting = no_room or waiting
        if job.status != "running":
            progress = replace(progress, phase=None, phase_done=None, phase_total=None, eta_seconds=None)
        elif job.pausing:
            progress = replace(progress, phase="pausing")
        views.append(JobView(job, progress, waiting))
    return views


def _lack_of_room(backend: Backend) -> str | None:
    """Workers go offline while the disk is full, which would otherwise be all that a queued job shows."""
    try:
        backend.require_room()
    except Unavailable as error:
        return f"room on the disk. {error.message}"
    return None
