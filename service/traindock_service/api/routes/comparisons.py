from typing import Any

from flask import Response

from traindock_core.store.records import Page

from ...comparisons.tables import FORMATS, render
from ...operations import comparisons
from ...operations.comparisons import ComparisonView
from ..context import EXAMPLE_DATASET, Blueprint, backend
from ..idempotency import this_request
from ..schemas.comparisons import ComparisonQuery, ComparisonRequestSchema, ComparisonSchema, ComparisonTableQuery
from ..schemas.paging import PageQuery, list_of

routes = Blueprint("comparisons", __name__, url_prefix="/v1/comparisons", description="Devices on equal work.")

_TABLE = {
    "200": {"description": "The table", "content": {kind: {"schema": {"type": "string"}} for kind in FORMATS.values()}}
}


@routes.operation("POST", "", "create_comparison", ComparisonSchema, 202)
@routes.body(ComparisonRequestSchema, example={"dataset": EXAMPLE_DATASET, "model": "lenet5"})
def create(**options: Any) -> ComparisonView:
    """Run one workload on several devices, runtimes and precisions."""
    return comparisons.submit(backend(), this_request(), **options)


@routes.operation("GET", "", "list_comparisons", list_of(ComparisonSchema), query=PageQuery)
def page(after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[ComparisonView]:
    """List comparisons, newest first."""
    return comparisons.page(backend(), after, limit)


@routes.operation("GET", "/<id>", "get_comparison", ComparisonSchema, query=ComparisonQuery)
def get(id: str, baseline: int | None = None) -> ComparisonView:
    """Get a comparison, with the rows that have ended so far."""
    return comparisons.get(backend(), id, baseline)


@routes.operation("GET", "/<id>/table", "get_comparison_table", query=ComparisonTableQuery)
@routes.doc(responses=_TABLE)
def table(id: str, baseline: int | None = None, format: str = "text") -> Response:
    """Get a comparison as plain text, Markdown or CSV."""
    return Response(render(comparisons.get(backend(), id, baseline).verdict, format), mimetype=FORMATS[format])


@routes.operation("POST", "/<id>/cancel", "cancel_comparison", ComparisonSchema)
def cancel(id: str) -> ComparisonView:
    """Cancel the rows that have not ended."""
    return comparisons.cancel(backend(), id)


@routes.operation("POST", "/<id>/repeat", "repeat_comparison", ComparisonSchema, 202)
def repeat(id: str) -> ComparisonView:
    """Make a new comparison with the same workload, on the same workers and in the same precisions."""
    return comparisons.repeat(backend(), this_request(), id)


@routes.operation("DELETE", "/<id>", "delete_comparison")
def delete(id: str) -> None:
    """Delete a finished comparison and its rows' jobs."""
    comparisons.delete(backend(), id)
