"""List the online workers, as one project sees them."""

import heapq
from dataclasses import dataclass, replace
from itertools import islice

from traindock_core.entities.hardware import Worker
from traindock_core.scheduling.matching import can_run
from traindock_core.store.backend import Backend

_JOBS_LISTED = 20


@dataclass(frozen=True)
class WorkerView:
    """A worker, with the project's queued jobs that it could take: the next few, and how many there are."""

    worker: Worker
    queue: list[str]
    queue_length: int


def online(backend: Backend) -> list[Worker]:
    """Return the online workers. They serve every project, but another project's job is not named."""
    workers = backend.fleet.workers()
    projects = backend.queue.projects_of({worker.job for worker in workers if worker.job})
    return [
        replace(one, job=None) if one.job and backend.project not in (None, projects.get(one.job)) else one
        for one in workers
    ]


def with_queues(backend: Backend) -> list[WorkerView]:
    """Return the online workers, each with its queue. A job that has been offered to a worker is in none."""
    workers, lanes = online(backend), []
    offered = {worker.job for worker in workers if worker.job}
    for lane, size in backend.queue.lanes():
        if backend.project in (None, lane.project):
            front = backend.queue.front(lane, _JOBS_LISTED + len(offered))
            waiting = [entry for entry in front if entry[1] not in offered]
            lanes.append((lane, waiting, size - len(front) + len(waiting)))
    views = []
    for worker in workers:
        own = [(waiting, size) for lane, waiting, size in lanes if can_run(worker, lane)]
        queue = [id for _, id in islice(heapq.merge(*(waiting for waiting, _ in own)), _JOBS_LISTED)]
        views.append(WorkerView(worker, queue, sum(size for _, size in own)))
    return views
