from typing import Any

from traindock_core.entities import Model
from traindock_core.entities.predictions import Classification
from traindock_core.store.records import Page

from ...operations import models, predictions
from ...operations.searching import line_indexes, matcher
from ..context import Blueprint, backend, service
from ..image_bodies import IMAGE_BODY, read_image
from ..schemas.derived import schema_of
from ..schemas.models import ModelQuery, ModelSchema, PredictionQuery, PruneRequestSchema, RenameRequestSchema
from ..schemas.paging import PageQuery, list_of

routes = Blueprint("models", __name__, url_prefix="/v1/models", description="Trained, optimized and uploaded models.")


@routes.operation("GET", "", "list_models", list_of(ModelSchema), query=ModelQuery)
def page(
    parent: str | None = None,
    dataset: str | None = None,
    search: str | None = None,
    after: str | None = None,
    limit: int = PageQuery.LIMIT,
) -> Page[Model]:
    """List models, newest first."""
    records = backend().records
    indexes = [*line_indexes(records, dataset), *[f"parent:{parent}"] * bool(parent)] or ["all"]
    return records.page(Model, *indexes, after=after, limit=limit, matching=matcher(records, search))


@routes.operation("GET", "/<id>", "get_model", ModelSchema)
def get(id: str) -> Model:
    """Get a model."""
    return backend().records.get(Model, id)


@routes.operation("POST", "/<id>/predictions", "predict", schema_of(Classification), query=PredictionQuery)
@routes.doc(requestBody=IMAGE_BODY)
def predict(id: str, **options: Any) -> Classification:
    """Classify the image in the body: the file itself, a multipart form, or base64, also in a data URL or JSON."""
    model = backend().records.get(Model, id)
    service().preloader.listen()
    return predictions.classify(backend(), service().predictors, model, read_image, may_see_datasets=True, **options)


@routes.operation("PATCH", "/<id>", "rename_model", ModelSchema)
@routes.body(RenameRequestSchema, example={"name": "bins, spring"})
def rename(id: str, name: str) -> Model:
    """Give a model another name. Its id stays."""
    return models.rename(backend(), id, name)


@routes.operation("POST", "/prune", "prune_models", schema_of(models.Pruning))
@routes.body(PruneRequestSchema, example={"keep": 3})
def prune(keep: int, **options: Any) -> models.Pruning:
    """List all but the newest models of each line of dataset versions. With `dry_run` false, delete them."""
    return models.prune(backend(), keep, **options)


@routes.operation("DELETE", "/<id>", "delete_model")
def delete(id: str) -> None:
    """Delete a model and its files."""
    models.delete(backend(), id)
