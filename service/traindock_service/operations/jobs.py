from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from traindock_core import lifecycle
from traindock_core.backbones import BACKBONES
from traindock_core.backend import Backend
from traindock_core.dispatch import try_dispatch
from traindock_core.entities import FINAL, Checkpoint, Dataset, Delivery, Job, Model, Request, metadata_list
from traindock_core.errors import Conflict, Invalid, NotFound, TooMany
from traindock_core.ids import new_id
from traindock_core.journal import decode_progress, progress_key
from traindock_core.placement import waiting_for
from traindock_core.progress import Progress
from traindock_core.records import Page
from traindock_core.spec import AUTO, TrainSpec
from traindock_core.storage.transfer import copy

from . import workers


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
    job = backend.records.made_by(Job, request)
    return _queue(backend, job or _checked(backend, Job(id=new_id("job"), request=request, **fields)))


def retry(
    backend: Backend, id: str, request: Request | None, spec: dict[str, Any], handling: dict[str, Any]
) -> JobView:
    """A new job that goes on from where a failed or cancelled one last stored a checkpoint."""
    if made := backend.records.made_by(Job, request):
        return _queue(backend, made)
    old = backend.records.get(Job, id)
    if old.status not in ("failed", "cancelled"):
        raise Conflict("job_not_retryable", f"The job {id} is {old.status}. Only a failed or cancelled one is retried.")
    job = Job(
        id=new_id("job"),
        request=request,
        spec=replace(old.spec, **spec),
        handling=replace(old.handling, **handling),
        metadata=old.metadata,
        webhook=old.webhook,
        plan=old.plan,
        retry_of=old.id,
    )
    return _queue(backend, replace(_checked(backend, job), checkpoints=_copied_checkpoints(backend, old, job.id)))


def get(backend: Backend, id: str) -> JobView:
    job, progress = backend.records.get_with(Job, id, progress_key(id))
    return _views(backend, [job], [decode_progress(progress)])[0]


def page(
    backend: Backend, status: str | None, metadata: Sequence[tuple[str, str]], after: str | None, limit: int
) -> Page[JobView]:
    indexes = [metadata_list(key, value) for key, value in metadata] + [status] * bool(status)
    jobs = backend.records.page(Job, *(filter(None, indexes) if indexes else ["all"]), after=after, limit=limit)
    return Page(_views(backend, jobs.data), jobs.has_more)


def cancel(backend: Backend, id: str) -> JobView:
    return _views(backend, [lifecycle.cancel(backend, id)])[0]


def pause(backend: Backend, id: str) -> JobView:
    return _views(backend, [lifecycle.pause(backend, id)])[0]


def resume(backend: Backend, id: str) -> JobView:
    job = lifecycle.resume(backend, id)
    try_dispatch(backend)
    return _views(backend, [job])[0]


def deliveries(backend: Backend, id: str, after: str | None, limit: int) -> Page[Delivery]:
    backend.records.get(Job, id)
    return backend.records.page(Delivery, f"job:{id}", after=after, limit=limit)


def delete(backend: Backend, id: str) -> None:
    def check(job: Job) -> None:
        if job.status not in FINAL:
            raise Conflict("job_not_finished", f"The job {job.id} is {job.status}. Cancel it first.")

    backend.records.delete(Job, id, check)


def _queue(backend: Backend, job: Job) -> JobView:
    if not job.revision:
        job = lifecycle.submit(backend, job)
    try_dispatch(backend)
    return _views(backend, [job])[0]


def _copied_checkpoints(backend: Backend, old: Job, new_id: str) -> tuple[Checkpoint, ...]:
    """A copy, so that the old job can be deleted."""
    for checkpoint in old.checkpoints:
        try:
            return (replace(checkpoint, file=copy(backend.storage, checkpoint.file, f"{Job.prefix(new_id)}retried/")),)
        except (NotFound, Invalid):
            continue
    return ()


def _checked(backend: Backend, job: Job) -> Job:
    _check_spec(backend, job.spec)
    waiting = backend.records.count(Job, "queued") + backend.records.count(Job, "paused")
    if waiting >= (most := backend.settings.max_queued_jobs):
        raise TooMany(
            "queue_full", f"This project has {most:,} jobs queued or paused, which is TRAINDOCK_MAX_QUEUED_JOBS."
        )
    return job


def _check_spec(backend: Backend, spec: TrainSpec) -> None:
    if spec.model not in BACKBONES and backend.records.find(Model, spec.model) is None:
        message = f"model: There is no model {spec.model!r}. Allowed: {', '.join(BACKBONES)}, or a model's id."
        raise Invalid("unknown_model", message, field="model")
    if spec.cache_features and (
        spec.strategy == "full" or spec.preset == "plain" or spec.augmentation not in (AUTO, "none")
    ):
        message = "cache_features: It cannot be true with strategy full, preset plain or any augmentation."
        raise Invalid("cannot_cache", message, field="cache_features")
    # Last, so that a client can have its other options checked before it uploads anything.
    dataset = backend.records.find(Dataset, spec.dataset)
    if dataset is None:
        message = f"dataset: There is no dataset {spec.dataset!r}. Give the id that its upload returned."
        raise Invalid("unknown_dataset", message, field="dataset")
    if dataset.error:
        raise Invalid("dataset_failed", f"dataset: {dataset.id} failed: {dataset.error.message}", field="dataset")


def _views(backend: Backend, jobs: Sequence[Job], known: Sequence[Progress] | None = None) -> list[JobView]:
    online = workers.online(backend) if any(job.status == "queued" for job in jobs) else []
    datasets = {id: backend.records.find(Dataset, id) for id in {j.spec.dataset for j in jobs if j.status == "queued"}}
    views = []
    for job, progress in zip(jobs, known or backend.journal.progress([job.id for job in jobs]), strict=True):
        waiting = None
        if job.status == "queued":
            ingesting = (dataset := datasets[job.spec.dataset]) and dataset.status == "ingesting"
            waiting = f"the dataset {job.spec.dataset} to be ingested" if ingesting else waiting_for(job, online)
        if job.status != "running":
            progress = replace(progress, phase=None, phase_done=None, phase_total=None, eta_seconds=None)
        elif job.pausing:
            progress = replace(progress, phase="pausing")
        views.append(JobView(job, progress, waiting))
    return views
