"""The routes of sweeps."""

from typing import Any

from traindock_core.entities import Delivery
from traindock_core.store.records import Page

from ...operations import sweeps
from ...operations.sweeps import SweepView
from ..context import EXAMPLE_DATASET, Blueprint, backend
from ..idempotency import this_request
from ..job_options import take_job_fields, train_spec
from ..schemas.paging import PageQuery, SearchQuery, list_of
from ..schemas.sweeps import SweepRequestSchema, SweepSchema
from ..schemas.webhooks import DeliverySchema

routes = Blueprint("sweeps", __name__, url_prefix="/v1/sweeps", description="A search for the best training options.")

_EXAMPLE = {
    "dataset": EXAMPLE_DATASET,
    "trials": 6,
    "search": {"learning_rate": {"low": 0.001, "high": 0.03, "log": True}},
}


@routes.operation("POST", "", "create_sweep", SweepSchema, 202)
@routes.body(SweepRequestSchema, example=_EXAMPLE)
def create(search: Any = None, trials: int | None = None, prune: bool = True, **options: Any) -> SweepView:
    """Train with several sets of options, and keep the model that is best on validation."""
    fields = take_job_fields(options)
    if "model" in (search or ()) and options.get("try_candidates") is None:
        options["try_candidates"] = False  # as for a job that names its model
    return sweeps.submit(backend(), this_request(), train_spec(options), search, trials, prune=prune, **fields)


@routes.operation("GET", "", "list_sweeps", list_of(SweepSchema), query=SearchQuery)
def page(search: str | None = None, after: str | None = None, limit: int = SearchQuery.LIMIT) -> Page[SweepView]:
    """List sweeps, newest first."""
    return sweeps.page(backend(), search, after, limit)


@routes.operation("GET", "/<id>", "get_sweep", SweepSchema)
def get(id: str) -> SweepView:
    """Get a sweep, with its trials so far."""
    return sweeps.get(backend(), id)


@routes.operation("POST", "/<id>/cancel", "cancel_sweep", SweepSchema)
def cancel(id: str) -> SweepView:
    """Cancel a sweep and its unfinished trials. A retry of `best.job` then makes a model of the best so far."""
    return sweeps.cancel(backend(), id)


@routes.operation("GET", "/<id>/deliveries", "list_sweep_deliveries", list_of(DeliverySchema), query=PageQuery)
def deliveries(id: str, after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Delivery]:
    """List the messages to a sweep's webhook, with each try."""
    return sweeps.deliveries(backend(), id, after, limit)


@routes.operation("DELETE", "/<id>", "delete_sweep")
def delete(id: str) -> None:
    """Delete a finished sweep and its trials. Its model stays."""
    sweeps.delete(backend(), id)
