from traindock_core.entities import Model
from traindock_core.records import Page

from ...operations import models
from ..context import Blueprint, backend
from ..schemas.models import ModelListSchema, ModelSchema
from ..schemas.paging import PageQuery

routes = Blueprint("models", __name__, url_prefix="/v1/models", description="Trained models.")


@routes.operation("GET", "", "list_models")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, ModelListSchema)
def page(after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Model]:
    """List models, newest first."""
    return models.page(backend(), after, limit)


@routes.operation("GET", "/<id>", "get_model")
@routes.response(200, ModelSchema)
def get(id: str) -> Model:
    """Get a model."""
    return models.get(backend(), id)


@routes.operation("DELETE", "/<id>", "delete_model")
@routes.response(204)
def delete(id: str) -> None:
    """Delete a model and its files."""
    models.delete(backend(), id)
