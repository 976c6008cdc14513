from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from traindock_core import lifecycle
from traindock_core.backbones import BACKBONES
from traindock_core.backend import Backend
from traindock_core.dispatch import try_dispatch
from traindock_core.entities import FINAL, Dataset, Job, Model
from traindock_core.errors import Conflict, Invalid
from traindock_core.ids import new_id
from traindock_core.placement import waiting_for
from traindock_core.progress import Progress
from traindock_core.records import Page
from traindock_core.spec import AUTO, TrainSpec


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
        return self.job.attempts[-1].worker if self.job.attempts and self.job.status != "queued" else None


def submit(backend: Backend, spec: TrainSpec, metadata: dict[str, Any]) -> JobView:
    _check(backend, spec)
    job = lifecycle.submit(backend, Job(id=new_id("job"), spec=spec, metadata=metadata))
    try_dispatch(backend)
    return _views(backend, [job])[0]


def get(backend: Backend, id: str) -> JobView:
    return _views(backend, [backend.records.get(Job, id)])[0]


def page(backend: Backend, status: str | None, after: str | None, limit: int) -> Page[JobView]:
    jobs = backend.records.page(Job, status or "all", after=after, limit=limit)
    return Page(_views(backend, jobs.data), jobs.has_more)


def cancel(backend: Backend, id: str) -> JobView:
    return _views(backend, [lifecycle.cancel(backend, id)])[0]


def delete(backend: Backend, id: str) -> None:
    def check(job: Job) -> None:
        if job.status not in FINAL:
            raise Conflict("job_not_finished", f"The job {job.id} is {job.status}. Cancel it first.")

    backend.records.delete(Job, id, check)


def _check(backend: Backend, spec: TrainSpec) -> None:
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


def _views(backend: Backend, jobs: Sequence[Job]) -> list[JobView]:
    workers = backend.fleet.workers() if any(job.status == "queued" for job in jobs) else []
    views = []
    for job, progress in zip(jobs, backend.journal.progress([job.id for job in jobs]), strict=True):
        waiting = None
        if job.status == "queued":
            dataset = backend.records.find(Dataset, job.spec.dataset)
            ingesting = dataset and dataset.status == "ingesting"
            waiting = f"the dataset {job.spec.dataset} to be ingested" if ingesting else waiting_for(job, workers)
        if job.status != "running":
            progress = replace(progress, phase=None, phase_done=None, phase_total=None, eta_seconds=None)
        views.append(JobView(job, progress, waiting))
    return views
