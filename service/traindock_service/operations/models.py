from traindock_core.backend import Backend
from traindock_core.entities import Model
from traindock_core.records import Page

from .usage import refuse_if_used


def get(backend: Backend, id: str) -> Model:
    return backend.records.get(Model, id)


def page(backend: Backend, after: str | None, limit: int) -> Page[Model]:
    return backend.records.page(Model, "all", after=after, limit=limit)


def delete(backend: Backend, id: str) -> None:
    backend.records.delete(Model, id, lambda model: refuse_if_used(backend, model))
