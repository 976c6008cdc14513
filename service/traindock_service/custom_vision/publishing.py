"""Publish an iteration under a name, which is an endpoint."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace

from traindock_core.entities import Endpoint
from traindock_core.entities.endpoints import NAME_PATTERN
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.store.endpoints import move_to
from traindock_core.store.ids import new_id

from ..api.context import backend, service
from ..operations import endpoints
from . import inputs, records
from .errors import Refusal
from .iterations import ITERATION
from .records import PROJECTS, Changes, Iteration, Project, Publication
from .serving import operation
from .training_state import live_publications, publications_of, trained_model

_CAPTURE = ("inbox", "capture_per_hour", "capture_mb", "capture_days", "capture_share")
_MOST_EARLIER_ENDPOINTS = 100


@operation("POST", f"{ITERATION}/publish")
def publish_iteration(project: Project, iteration: Iteration) -> bool:
    """Make or repoint the endpoint of a published name. The model is loaded first, so no prediction fails."""
    name = (inputs.text("publishName") or "").strip()
    if not 0 < len(name) <= 128 or "/" in name or not name.strip(".") or not name.isprintable():
        raise Refusal(
            "BadRequestInvalidPublishName", "publishName must have up to 128 characters, no slash, and not only dots."
        )
    model = trained_model(iteration)
    resource, preload = (inputs.text("predictionId") or "")[:500] or None, service().preloader.load_everywhere
    if taken := next((one for one in live_publications(project) if one[0].name.lower() == name.lower()), None):
        if taken[1].id != model.id and not inputs.typed("overwrite", bool, False):
            message = f"Another iteration is published as {name!r}. Unpublish it, or set overwrite."
            raise Refusal("BadRequestInvalidPublishName", message)
        endpoints.put(backend(), preload, taken[0].endpoint_name, model.id)
        _store(project, replace(taken[0], resource=resource))
        return True
    preload(model)
    earlier = project.published.get(name.lower())
    for endpoint_name in _endpoint_names(project, name):
        endpoint = Endpoint(id=new_id(Endpoint.id_prefix), name=endpoint_name, model=model.id)
        # The publication comes first. If its endpoint is never made, it counts as unpublished.
        publication = Publication(name=name, endpoint_name=endpoint_name, endpoint_id=endpoint.id, resource=resource)
        _store(project, replace(publication, earlier_endpoints=earlier.earlier_endpoints if earlier else ()))
        if backend().records.create(endpoint, companions=[move_to(endpoint, "create")]).id == endpoint.id:
            if earlier and earlier.capture:
                with suppress(Invalid, Conflict):  # the inbox has been deleted, or the project's type has changed
                    endpoints.put(backend(), preload, endpoint_name, **earlier.capture)
            return True
    raise Refusal("BadRequestInvalidPublishName", f"An endpoint that is not this project's is named {endpoint_name}.")


@operation("DELETE", f"{ITERATION}/publish")
def unpublish_iteration(project: Project, iteration: Iteration) -> None:
    """Delete the endpoint of each name that an iteration is published under. The name keeps its inbox."""
    if not (published := publications_of(project, iteration)):
        raise Refusal("BadRequestIterationNotPublished", f"{iteration.name} is not published.")
    for publication in published:
        with suppress(NotFound):
            if (endpoint := backend().records.get(Endpoint, publication.endpoint_id)).inbox:
                capture = {name: getattr(endpoint, name) for name in _CAPTURE}
                ids = (*publication.earlier_endpoints, endpoint.id)[-_MOST_EARLIER_ENDPOINTS:]
                _store(project, replace(publication, capture=capture, earlier_endpoints=ids))
            endpoints.delete(backend(), publication.endpoint_name)


def _store(project: Project, publication: Publication) -> None:
    def add(current: Project) -> Changes:
        rivals = (one for one, _ in live_publications(current) if one.endpoint_id != publication.endpoint_id)
        if any(one.name.lower() == publication.name.lower() for one in rivals):
            raise Refusal("BadRequestInvalidPublishName", f"Another request has just published {publication.name!r}.")
        yield replace(current, published=current.published | {publication.name.lower(): publication})

    records.change(project, add)


def _endpoint_names(project: Project, name: str) -> list[str]:
    """Return the names to try for a published name's endpoint, the last of which no other project's name leads to.

    A predict-only key names an endpoint. So a project keeps an endpoint's name even while it is unpublished.
    """
    plain = re.sub("[^A-Za-z0-9.-]+", "-", name).strip(".-")[:50] or "published"
    own = f"{plain}-{hashlib.sha256(f'{project.id}/{name.lower()}'.encode()).hexdigest()[:8]}"
    if earlier := project.published.get(name.lower()):
        return [earlier.endpoint_name, own]
    kept = {one.endpoint_name for other in records.scan(Project, PROJECTS) for one in other.published.values()}
    return [name, own] if re.fullmatch(NAME_PATTERN[0], name) and name not in kept else [own]
