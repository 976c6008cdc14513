"""Profiles, one by one and side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from traindock_core.entities import PROFILE, Job, Model, ProfileSummary
from traindock_core.errors import Conflict, NotFound
from traindock_core.kinds.profile import ProfileResult
from traindock_core.store.backend import Backend

from . import artifacts

_MOST_OF_A_MODEL = 20


@dataclass(frozen=True)
class ProfileRow:
    job: Job
    summary: ProfileSummary
    model_id: str
    model: Model | None
    speedup: float | None

    @property
    def worker(self) -> str:
        return self.job.attempts[-1].worker


def get(backend: Backend, job_id: str) -> dict[str, Any]:
    job = backend.records.get(Job, job_id)
    _summary(job)
    return artifacts.read_json(backend, artifacts.named(job.files, PROFILE))


def side_by_side(backend: Backend, ids: Sequence[str]) -> list[ProfileRow]:
    """A model's id stands for its profiles, newest first. Speed is against the first row."""
    jobs = [
        job
        for id in ids
        for job in (_of_model(backend, id) if id.startswith("model_") else [backend.records.get(Job, id)])
    ]
    rows = []
    for job in {job.id: job for job in jobs}.values():
        summary, first = _summary(job), _summary(jobs[0]).best
        speedup = round(summary.best.fps / first.fps, 2) if summary.best and first else None
        model_id = (job.result and job.result.model) or job.spec.model
        rows.append(ProfileRow(job, summary, model_id, backend.records.find(Model, model_id), speedup))
    return rows


def _of_model(backend: Backend, id: str) -> list[Job]:
    maker = backend.records.find(Job, backend.records.get(Model, id).job)
    profiled = backend.records.page(Job, f"model:{id}", "kind:profile", "succeeded", after=None, limit=_MOST_OF_A_MODEL)
    return [*profiled.data, *([maker] if maker and maker.spec.makes_profile else [])]


def _summary(job: Job) -> ProfileSummary:
    if isinstance(job.result, ProfileResult):
        return job.result.profile
    if job.spec.makes_profile:
        raise Conflict("job_not_succeeded", f"The job {job.id} is {job.status}, and has no profile.")
    raise NotFound(f"The job {job.id} is of kind {job.kind}, and has no profile.")
