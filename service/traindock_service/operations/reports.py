"""What a job has said about itself: events, metrics and output."""

import math
from collections.abc import Iterator
from typing import Any

from traindock_core.entities import FINAL, METRICS, Job
from traindock_core.store.backend import Backend
from traindock_core.store.journal import Event
from traindock_core.store.journal_archive import ArchivedJournal, read_archive
from traindock_core.store.records import Page

from . import artifacts

_WAIT_SECONDS = 2.0  # under the Redis socket's timeout


def events(backend: Backend, job_id: str, after: str | None, limit: int) -> Page[Event]:
    archive = _archive(backend, backend.records.get(Job, job_id))
    found = archive.events_after(after) if archive else backend.journal.events(job_id, after, limit + 1)
    return Page(found[:limit], has_more=len(found) > limit)


def follow(backend: Backend, job_id: str, after: str | None) -> Iterator[Event | None]:
    """Events until the job ends, with None for each quiet spell. An unknown job raises at once."""
    backend.records.get(Job, job_id)
    return _follow(backend, job_id, after)


def metrics(backend: Backend, job_id: str, max_epochs: int | None) -> dict[str, Any]:
    found = _all_metrics(backend, job_id)
    if max_epochs and (count := len(found["epochs"])) > max_epochs:
        found["epochs"] = found["epochs"][:: -math.ceil(count / max_epochs)][::-1]
    return found


def _all_metrics(backend: Backend, job_id: str) -> dict[str, Any]:
    job = backend.records.get(Job, job_id)
    known: dict[str, Any] = {
        "environment": job.environment,
        "likely_wrong_labels": [],
        "unmatched_classes": [],
        "candidates": [],
        "screening": [],
        "faults": [],
        "epochs": [],
        "curve": [],
    }
    if stored := next((file for file in job.files if file.name == METRICS), None):
        return known | artifacts.read_json(backend, stored)
    if archive := _archive(backend, job):
        return known | {"epochs": archive.epochs, "curve": archive.curve}
    return known | {"epochs": backend.journal.epochs(job_id), "curve": backend.journal.curve(job_id)}


def log_lines(backend: Backend, job_id: str) -> list[str]:
    archive = _archive(backend, backend.records.get(Job, job_id))
    return archive.log if archive else backend.journal.log_lines(job_id)


def _archive(backend: Backend, job: Job) -> ArchivedJournal | None:
    return read_archive(backend.storage, job.journal) if job.journal else None


def _follow(backend: Backend, job_id: str, after: str | None) -> Iterator[Event | None]:
    while True:
        # The status is read first: a final one's event is written with it, and so is among those read next.
        job = backend.records.find(Job, job_id)
        if job and (archive := _archive(backend, job)):
            yield from archive.events_after(after)
            return
        ended = job is None or job.status in FINAL
        found = backend.journal.events(job_id, after, 500, wait=0 if ended else _WAIT_SECONDS)
        if found:
            yield from found
            after = found[-1].id
        elif ended:
            return
        else:
            yield None
