from collections.abc import Sequence
from typing import Any

from flask import Response

from traindock_core.entities import Delivery, Job
from traindock_core.process import logs
from traindock_core.store.records import Page

from ...operations import jobs
from ...operations.jobs import JobView
from ..context import EXAMPLE_DATASET, Blueprint, backend
from ..idempotency import this_request
from ..job_json import job_json
from ..job_options import take_handling, take_job_fields, train_spec
from ..schemas.job_request import JobRequestSchema, RetryRequestSchema
from ..schemas.jobs import JobQuery, JobSchema
from ..schemas.paging import PageQuery, list_of
from ..schemas.webhooks import DeliverySchema

routes = Blueprint("jobs", __name__, url_prefix="/v1/jobs", description="Training, and all other work that is queued.")


@routes.operation("POST", "", "create_job", JobSchema, 202)
@routes.body(JobRequestSchema, example={"dataset": EXAMPLE_DATASET, "epochs": 3})
def create(**options: Any) -> JobView:
    """Queue a training job. Its dataset may still be ingesting."""
    fields = take_job_fields(options)
    return _logged(jobs.submit(backend(), this_request(), spec=train_spec(options), **fields))


@routes.operation("GET", "", "list_jobs", list_of(JobSchema), query=JobQuery)
def page(
    status: str | None = None,
    kind: str | None = None,
    model: str | None = None,
    metadata: Sequence[str] = (),
    dataset: str | None = None,
    search: str | None = None,
    after: str | None = None,
    limit: int = JobQuery.LIMIT,
) -> Page[JobView]:
    """List jobs, newest first."""
    pairs = [pair.partition("=")[::2] for pair in metadata]
    return jobs.page(backend(), status, kind, model, pairs, after, limit, dataset=dataset, search=search)


@routes.operation("GET", "/<id>", "get_job", JobSchema)
def get(id: str) -> Response:
    """Get a job."""
    return Response(job_json(jobs.get(backend(), id)), mimetype="application/json")


@routes.operation("POST", "/<id>/cancel", "cancel_job", JobSchema)
def cancel(id: str) -> JobView:
    """Cancel a job that has not finished."""
    return jobs.cancel(backend(), id)


@routes.operation("POST", "/<id>/pause", "pause_job", JobSchema)
def pause(id: str) -> JobView:
    """Pause a job. A running one is in the phase `pausing` until it has stored a checkpoint and freed its device."""
    return jobs.pause(backend(), id)


@routes.operation("POST", "/<id>/resume", "resume_job", JobSchema)
def resume(id: str) -> JobView:
    """Queue a paused job again."""
    return jobs.resume(backend(), id)


@routes.operation("POST", "/<id>/retry", "retry_job", JobSchema, 202)
@routes.body(RetryRequestSchema, example={"learning_rate": 0.001}, required=False)
def retry(id: str, **options: Any) -> JobView:
    """Queue a new job that goes on from a failed or cancelled one's last checkpoint."""
    handling = take_handling(options)
    return _logged(jobs.retry(backend(), id, this_request(), options, handling))


@routes.operation("GET", "/<id>/deliveries", "list_job_deliveries", list_of(DeliverySchema), query=PageQuery)
def deliveries(id: str, after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Delivery]:
    """List the messages to a job's webhook, newest first, with each try."""
    job = backend().records.get(Job, id)
    return backend().records.page(Delivery, f"job:{job.id}", after=after, limit=limit)


@routes.operation("DELETE", "/<id>", "delete_job")
def delete(id: str) -> None:
    """Delete a finished job. Its model stays."""
    jobs.delete(backend(), id)


def _logged(view: JobView) -> JobView:
    logs.job_id.set(view.job.id)
    return view
