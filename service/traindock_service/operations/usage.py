from traindock_core.backend import Backend
from traindock_core.entities import Job, Record
from traindock_core.errors import Conflict


def refuse_if_used(backend: Backend, record: Record) -> None:
    if job := next(backend.records.scan(Job, f"using:{record.id}"), None):
        raise Conflict(
            f"{record.noun}_in_use",
            f"The {record.noun} {record.id} is in use by {job.id}. Cancel that job, or wait for it to end.",
        )
