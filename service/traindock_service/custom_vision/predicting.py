"""Classify an image: with a published name, or as a quick test of any iteration. No image is ever stored."""

import uuid
from typing import Any

from flask import g

from traindock_core.entities import Endpoint, Model, now

from ..api.auth import Forbidden
from ..api.context import backend, service
from ..operations import predictions
from . import inputs, records
from .errors import Refusal
from .fetching import fetch
from .records import Iteration, Project, Tag
from .serving import operation
from .training_set import tags_by_class
from .training_state import iteration_of, model_of, trained_model

_CLASSIFY = "/prediction/<project>/classify/iterations/<name>/<any(image, url):source>"
_FORM_BYTES = 10_000  # around the image


class _Url(inputs.Body):
    url: str


@operation("POST", _CLASSIFY, f"{_CLASSIFY}/nostore", changes=False)
def classify_image(project: Project, name: str, source: str) -> dict[str, Any]:
    """Classify an image with the live model of a published name's endpoint."""
    publication = project.published.get(name)
    if g.caller.endpoint and (not publication or publication.endpoint_name != g.caller.endpoint):
        raise Forbidden("predict_only_key", f"This key can only call the endpoint {g.caller.endpoint}.")
    if not (endpoint := publication and backend().records.find(Endpoint, publication.endpoint_id)):
        raise Refusal("NotFoundIteration", f"No iteration of the project {project.name!r} is published as {name!r}.")
    model = backend().records.get(Model, endpoint.model)
    return _answer(project, iteration_of(project, model), model, source)


@operation("POST", "/training/projects/<project>/quicktest/<any(image, url):source>", changes=False)
def quick_test_image(project: Project, source: str) -> dict[str, Any]:
    """Classify an image with any iteration, by default the latest that has been trained."""
    id = inputs.text("iterationId")
    iteration = (
        records.get_iteration(project, id) if id else next(filter(model_of, records.iterations_of(project)), None)
    )
    if not iteration:
        raise Refusal("NotFoundProjectDefaultIteration", f"The project {project.name!r} has no trained iteration.")
    return _answer(project, iteration, trained_model(iteration), source)


def predict(project: Project, iteration: Iteration | None, model: Model, image: bytes) -> list[dict[str, Any]]:
    """Return every tag's probability, the likeliest first."""
    service().preloader.listen()
    found = predictions.classify(
        backend(), service().predictors, model, lambda _: image, may_see_datasets=False, top=len(model.classes)
    )
    tags = tags_of(project, iteration, model)
    return [
        {"probability": one.probability, "tagId": (tag := tags[one.label]).id, "tagName": tag.name, "tagType": tag.type}
        for one in found.predictions
    ]


def tags_of(project: Project, iteration: Iteration | None, model: Model) -> dict[str, Tag]:
    """Return the tag of each of a model's classes, in their order.

    A model that was promoted through Traindock's own API has no iteration. Its classes are matched to tags by name.
    """
    known = tags_by_class(model.classes, (iteration or project).tags.values())
    return {
        name: known.get(name) or Tag(id=str(uuid.uuid5(uuid.UUID(project.id), name)), name=name)
        for name in model.classes
    }


def _answer(project: Project, iteration: Iteration | None, model: Model, source: str) -> dict[str, Any]:
    settings = backend().settings
    if source == "url":
        image = fetch(inputs.read_json(_Url).url, settings)
    else:
        image = max((content for _, content in inputs.read_files(settings.max_image_mb * 1e6 + _FORM_BYTES)), key=len)
    return {
        "id": records.new_guid(),
        "project": project.id,
        "iteration": iteration.id if iteration else str(uuid.uuid5(uuid.UUID(project.id), model.id)),
        "created": now(),
        "predictions": predict(project, iteration, model, image),
    }
