"""Offer waiting jobs to idle workers. Any number of processes can safely do this at once.

An offer is a lease on the job and the worker, and an entry on that worker's own RQ queue. If the entry is
lost, the lease runs out and the job is offered again.
"""

import logging
from collections.abc import Iterator

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from ..entities import Dataset, Failure, Job
from ..store.backend import OUTAGE, Backend
from . import lifecycle
from .placement import place

log = logging.getLogger(__name__)

_OFFER = "traindock.offer"  # RQ wants a function's name; workers read only the argument
_ENTRY_SECONDS = 3600  # a dead worker's queue is never read


def worker_queue(redis: Redis, worker_name: str) -> Queue:
    """Return the RQ queue on which one worker receives its offers."""
    return Queue(f"traindock:{worker_name}", connection=redis, serializer=JSONSerializer)


def dispatch(backend: Backend) -> None:
    """Offer each job that is ready to an idle worker that can run it, by priority and then by age."""
    for job, worker in place(_placeable(backend), backend.fleet.workers()):
        if backend.fleet.reserve(job.id, worker.name):
            worker_queue(backend.redis, worker.name).enqueue(
                _OFFER, job.id, job_timeout=-1, result_ttl=0, ttl=_ENTRY_SECONDS, failure_ttl=_ENTRY_SECONDS
            )


def try_dispatch(backend: Backend) -> None:
    """Run `dispatch` for all projects, and only log an outage.

    This suits callers whose own work is done, because the keeper dispatches again later.
    """
    try:
        dispatch(backend.unscoped)
    except OUTAGE as error:
        log.warning("Could not place waiting jobs: %s", error)


def fail_jobs_without_data(backend: Backend) -> None:
    """Fail the queued jobs whose dataset has failed or been deleted."""
    for job, dataset in _queued(backend):
        if job.spec.dataset is None:
            continue
        if dataset is None:
            error = Failure("dataset_deleted", f"The dataset {job.spec.dataset} was deleted.")
            lifecycle.fail_waiting(backend, job.id, error)
        elif dataset.error:
            error = Failure("dataset_failed", f"The dataset {dataset.id} failed: {dataset.error.message}")
            lifecycle.fail_waiting(backend, job.id, error)


def _placeable(backend: Backend) -> Iterator[Job]:
    ready = [
        job for job, dataset in _queued(backend) if not job.spec.dataset or (dataset and dataset.status == "ready")
    ]
    ready.sort(key=lambda job: -job.handling.priority)  # and then oldest first
    holders = backend.fleet.holders([job.id for job in ready])
    yield from (job for job, holder in zip(ready, holders, strict=True) if holder is None)


def _queued(backend: Backend) -> Iterator[tuple[Job, Dataset | None]]:
    datasets: dict[str | None, Dataset | None] = {None: None}
    for job in backend.records.scan(Job, "queued"):
        if job.spec.dataset and job.spec.dataset not in datasets:
            datasets[job.spec.dataset] = backend.records.find(Dataset, job.spec.dataset)
        yield job, datasets[job.spec.dataset]
