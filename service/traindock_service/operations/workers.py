from dataclasses import dataclass
from itertools import islice

from traindock_core.entities import Job
from traindock_core.entities.hardware import Worker
from traindock_core.scheduling.placement import can_run
from traindock_core.store.backend import Backend

_JOBS_READ = 200
_JOBS_LISTED = 20


@dataclass(frozen=True)
class WorkerView:
    worker: Worker
    queue: list[str]


def online(backend: Backend) -> list[Worker]:
    """Workers serve every project, but another project's job is not named."""
    return backend.fleet.workers(hide=lambda job_id: backend.records.find(Job, job_id) is None)


def with_queues(backend: Backend) -> list[WorkerView]:
    queued = sorted(islice(backend.records.scan(Job, "queued"), _JOBS_READ), key=lambda job: -job.handling.priority)
    return [
        WorkerView(
            worker, [job.id for job in queued if job.id != worker.job and can_run(worker, job.spec)][:_JOBS_LISTED]
        )
        for worker in online(backend)
    ]
