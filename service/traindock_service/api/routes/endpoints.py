from typing import Any

from flask import g

from traindock_core.entities import Endpoint, Move
from traindock_core.entities.predictions import Classification
from traindock_core.store.endpoints import get_endpoint
from traindock_core.store.records import Page

from ...operations import endpoints
from ...operations.jobs import JobView
from ...operations.searching import matcher
from ..context import EXAMPLE_MODEL, Blueprint, backend, service
from ..idempotency import this_request
from ..image_bodies import IMAGE_BODY, read_image
from ..job_options import take_job_fields
from ..schemas.derived import schema_of
from ..schemas.endpoints import (
    EndpointPath,
    EndpointPredictionQuery,
    EndpointRequestSchema,
    EndpointSchema,
    HistoryQuery,
    MoveSchema,
    RollbackRequestSchema,
)
from ..schemas.job_request import PromoteRequestSchema
from ..schemas.jobs import JobSchema
from ..schemas.paging import PageQuery, SearchQuery, list_of

routes = Blueprint("endpoints", __name__, url_prefix="/v1/endpoints", description="Lasting names for apps to call.")


@routes.operation("GET", "", "list_endpoints", list_of(EndpointSchema), query=SearchQuery)
def page(search: str | None = None, after: str | None = None, limit: int = SearchQuery.LIMIT) -> Page[Endpoint]:
    """List endpoints, newest first."""
    records = backend().records
    return records.page(Endpoint, "all", after=after, limit=limit, matching=matcher(records, search))


@routes.operation("PUT", "/<name>", "put_endpoint", EndpointSchema)
@routes.arguments(EndpointPath, location="path", as_kwargs=True)
@routes.body(EndpointRequestSchema, example={"model": EXAMPLE_MODEL})
def put(name: str, **options: Any) -> Endpoint:
    """Make an endpoint, change its settings, or point it at any model with no comparison. What is left out stays."""
    return endpoints.put(backend(), service().preloader.load_everywhere, name, **options)


@routes.operation("GET", "/<name>", "get_endpoint", EndpointSchema)
def get(name: str) -> Endpoint:
    """Get an endpoint."""
    return get_endpoint(backend().records, name)


@routes.operation("GET", "/<name>/history", "list_endpoint_moves", list_of(MoveSchema), query=HistoryQuery)
def history(name: str, after: str | None = None, limit: int = PageQuery.LIMIT, refusals: bool = False) -> Page[Move]:
    """List who moved an endpoint, and on what evidence, newest first."""
    return endpoints.history(backend(), name, after, limit, refusals=refusals)


@routes.operation(
    "POST", "/<name>/predictions", "predict_with_endpoint", schema_of(Classification), query=EndpointPredictionQuery
)
@routes.doc(requestBody=IMAGE_BODY)
def predict(name: str, **options: Any) -> Classification:
    """Classify the image in the body with the live model."""
    endpoint = get_endpoint(backend().records, name)
    service().preloader.listen()
    return service().monitor.predict(backend(), endpoint, read_image, may_see_datasets=not g.caller.endpoint, **options)


@routes.operation("POST", "/<name>/promote", "promote_model", JobSchema, 202)
@routes.body(PromoteRequestSchema, example={"model": EXAMPLE_MODEL, "if_better": True})
def promote(name: str, **options: Any) -> JobView:
    """Move an endpoint to a model that has the live one's classes. The job's `result.promoted` says whether it did."""
    fields = take_job_fields(options)
    return endpoints.promote(backend(), service().preloader.load_everywhere, this_request(), name, options, **fields)


@routes.operation("POST", "/<name>/rollback", "roll_back_endpoint", EndpointSchema, idempotent=True)
@routes.body(RollbackRequestSchema, example={"expected_model": EXAMPLE_MODEL}, required=False)
def rollback(name: str, **expected: str) -> Endpoint:
    """Go back to the model before. A second rollback undoes the first."""
    return endpoints.rollback(backend(), service().preloader.load_everywhere, this_request(), name, **expected)


@routes.operation("DELETE", "/<name>", "delete_endpoint")
def delete(name: str) -> None:
    """Delete an endpoint and its history. Its models stay."""
    endpoints.delete(backend(), name)
