from traindock_core.planning.backbones import BACKBONES, Backbone
from traindock_core.store.records import Page

from ...operations.workers import WorkerView, with_queues
from ..context import Blueprint, backend
from ..schemas.catalogue import BackboneSchema, WorkerSchema
from ..schemas.paging import PageQuery, list_of, page_by_name

routes = Blueprint("catalogue", __name__, url_prefix="/v1", description="What `model` and `device` may be.")


@routes.operation("GET", "/backbones", "list_backbones", list_of(BackboneSchema), query=PageQuery)
def backbones(after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Backbone]:
    """List the networks that a job can start from, by name."""
    return page_by_name(BACKBONES, after, limit)


@routes.operation("GET", "/workers", "list_workers", list_of(WorkerSchema), query=PageQuery)
def workers(after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[WorkerView]:
    """List the workers that are online, by name."""
    return page_by_name({one.worker.name: one for one in with_queues(backend())}, after, limit)
