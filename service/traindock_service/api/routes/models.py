from traindock_core.entities import Model
from traindock_core.store.records import Page

from ...operations import models
from ..bodies import RawBody
from ..context import BINARY, Blueprint, backend, service
from ..schemas.models import ClassificationSchema, ModelListSchema, ModelQuery, ModelSchema, PredictionQuery
from ..schemas.paging import PageQuery

routes = Blueprint("models", __name__, url_prefix="/v1/models", description="Trained, optimized and uploaded models.")


@routes.operation("GET", "", "list_models")
@routes.arguments(ModelQuery, location="query", as_kwargs=True)
@routes.response(200, ModelListSchema)
def page(parent: str | None = None, after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Model]:
    """List models, newest first."""
    return models.page(backend(), parent, after, limit)


@routes.operation("GET", "/<id>", "get_model")
@routes.response(200, ModelSchema)
def get(id: str) -> Model:
    """Get a model."""
    return models.get(backend(), id)


@routes.operation("POST", "/<id>/predictions", "predict")
@routes.doc(requestBody={"required": True, "content": BINARY})
@routes.arguments(PredictionQuery, location="query", as_kwargs=True)
@routes.response(200, ClassificationSchema)
def predict(id: str, top: int = 5) -> dict[str, list[models.Prediction]]:
    """Classify the image in the body."""
    return {"predictions": models.predict(backend(), service().predictors, id, RawBody(), top)}


@routes.operation("DELETE", "/<id>", "delete_model")
@routes.response(204)
def delete(id: str) -> None:
    """Delete a model and its files."""
    models.delete(backend(), id)
