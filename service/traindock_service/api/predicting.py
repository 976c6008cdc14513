"""What the prediction routes of models and of endpoints have in common."""

from typing import Any

from flask import g

from traindock_core.entities import Model
from traindock_core.entities.predictions import Classification

from ..operations import predictions
from .context import backend, service
from .image_bodies import read_image


def classify_body(model_id: str, options: dict[str, Any]) -> Classification:
    """Classify the image in the request's body."""
    model = backend().records.get(Model, model_id)
    service().preloader.listen()
    return predictions.classify(
        backend(), service().predictors, model, read_image, may_see_datasets=not g.caller.endpoint, **options
    )
