"""Offer waiting jobs to idle workers. Any number of processes can safely do this at once.

An offer is a lease on the job and all its workers, and an entry on each one's own RQ queue. If an entry is
lost, the lease runs out and the job is offered again.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from ..entities import Dataset, Failure, Job, Peer
from ..entities.lanes import Lane
from ..errors import NotFound
from ..store.backend import OUTAGE, Backend
from . import lifecycle
from .matching import can_run
from .placement import idle_workers, place
from .shares import Shares

log = logging.getLogger(__name__)

_OFFER = "traindock.offer"  # RQ wants a function's name; workers read only the argument
_ENTRY_SECONDS = 3600  # a dead worker's queue is never read


class OfferQueue(Queue):
    """This RQ queue also works on Redis 6.0."""

    @classmethod
    def lmove(cls, connection: Redis, queue_key: str, timeout: int | None) -> Any:
        """Pop an entry without BLMOVE, which keeps a spare copy. A lost offer's lease expires, and it is made again."""
        return cls.lpop([queue_key], timeout, connection=connection)


def worker_queue(redis: Redis, worker_name: str) -> OfferQueue:
    """Return the RQ queue on which one worker receives its offers."""
    return OfferQueue(f"traindock:{worker_name}", connection=redis, serializer=JSONSerializer)


def dispatch(backend: Backend) -> None:
    """Offer the jobs whose turn it is to the idle workers that can run them."""
    lanes = [lane for lane, _ in backend.queue.lanes()]
    workers = backend.fleet.workers() if lanes else []
    idle, is_ready = idle_workers(workers), cache(partial(lifecycle.is_dataset_ready, backend))
    waiting = [
        _unoffered(backend, lane, is_ready)
        for lane in lanes
        if any(can_run(worker, lane) for worker in idle)
        and (not lane.awaited_dataset or is_ready(lane.awaited_dataset))
    ]
    for job, team in place(waiting, workers, Shares.read(backend, workers)) if waiting else ():
        if not backend.fleet.reserve(job.id, team[0].name, [Peer(one.name, one.device.id) for one in team[1:]]):
            return  # another process is placing jobs too, so this one's view of the turns is stale
        for worker in team:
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


def settle_jobs_awaiting_data(backend: Backend) -> None:
    """Release the queued jobs whose dataset is now ready, and fail those whose dataset has failed or been deleted."""
    for lane, _ in backend.queue.lanes():
        if not (id := lane.awaited_dataset):
            continue
        dataset = backend.records.find(Dataset, id)
        if dataset and dataset.status == "ingesting":
            continue
        for job_id in [one for page in backend.queue.pages(lane) for one in page]:
            with suppress(NotFound):
                if dataset is None:
                    lifecycle.fail_waiting(
                        backend, job_id, Failure("dataset_deleted", f"The dataset {id} was deleted.")
                    )
                elif dataset.error:
                    error = Failure("dataset_failed", f"The dataset {id} failed: {dataset.error.message}")
                    lifecycle.fail_waiting(backend, job_id, error)
                else:
                    lifecycle.await_dataset(backend, job_id, awaits=False)


def _unoffered(backend: Backend, lane: Lane, is_ready: Callable[[str], bool]) -> Iterator[Job]:
    """Yield the jobs of a lane that can start. An offered job stays in its lane until its worker starts it."""
    for ids in backend.queue.pages(lane):
        free = [id for id, holder in zip(ids, backend.fleet.holders(ids), strict=True) if holder is None]
        for job in backend.queue.jobs(free):
            if not job.spec.dataset or is_ready(job.spec.dataset):
                yield job
            else:  # release 0.1.0 queued it, or Redis has gone back in time
                lifecycle.await_dataset(backend, job.id, awaits=True)
