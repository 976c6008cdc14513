from typing import Any

from traindock_core.store.records import Page

from ...operations import estimates
from ..context import EXAMPLE_DATASET, Blueprint, backend
from ..job_options import take_job_fields, train_spec
from ..schemas.estimates import EstimateSchema
from ..schemas.job_request import JobRequestSchema
from ..schemas.paging import list_of

routes = Blueprint("estimates", __name__, url_prefix="/v1/estimates", description="A quote before training.")


@routes.operation("POST", "", "estimate_job", list_of(EstimateSchema))
@routes.body(JobRequestSchema, example={"dataset": EXAMPLE_DATASET, "epochs": 3})
def create(**options: Any) -> Page[estimates.Estimate]:
    """Give a job's time, queue wait and memory on each worker that could run it, the soonest first."""
    priority = take_job_fields(options)["handling"].priority
    return Page(estimates.estimate(backend(), train_spec(options), priority), has_more=False)
