from typing import Any

from traindock_core.records import Page
from traindock_core.spec import TrainSpec

from ...operations import jobs
from ...operations.jobs import JobView
from ..context import Blueprint, backend
from ..schemas.job_request import JobRequestSchema
from ..schemas.jobs import JobListSchema, JobQuery, JobSchema

routes = Blueprint("jobs", __name__, url_prefix="/v1/jobs", description="Training jobs.")


@routes.operation("POST", "", "create_job")
@routes.arguments(JobRequestSchema, as_kwargs=True)
@routes.response(202, JobSchema)
def create(metadata: dict[str, Any] | None = None, **options: Any) -> JobView:
    """Queue a training job. Its dataset may still be ingesting."""
    return jobs.submit(backend(), TrainSpec(**options), metadata or {})


@routes.operation("GET", "", "list_jobs")
@routes.arguments(JobQuery, location="query", as_kwargs=True)
@routes.response(200, JobListSchema)
def page(status: str | None = None, after: str | None = None, limit: int = JobQuery.LIMIT) -> Page[JobView]:
    """List jobs, newest first."""
    return jobs.page(backend(), status, after, limit)


@routes.operation("GET", "/<id>", "get_job")
@routes.response(200, JobSchema)
def get(id: str) -> JobView:
    """Get a job."""
    return jobs.get(backend(), id)


@routes.operation("POST", "/<id>/cancel", "cancel_job")
@routes.response(200, JobSchema)
def cancel(id: str) -> JobView:
    """Cancel a job that has not finished."""
    return jobs.cancel(backend(), id)


@routes.operation("DELETE", "/<id>", "delete_job")
@routes.response(204)
def delete(id: str) -> None:
    """Delete a finished job. Its model stays."""
    jobs.delete(backend(), id)
