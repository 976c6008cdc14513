from traindock_core.backend import Backend
from traindock_core.entities import Job
from traindock_core.hardware import Worker


def online(backend: Backend) -> list[Worker]:
    """Workers serve every project, but another project's job is not named."""
    return backend.fleet.workers(hide=lambda job_id: backend.records.find(Job, job_id) is None)
