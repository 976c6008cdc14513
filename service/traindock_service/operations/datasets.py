from traindock_core.backend import Backend
from traindock_core.entities import Dataset, IngestOptions
from traindock_core.errors import Invalid
from traindock_core.ids import new_id
from traindock_core.orders import BUILT_IN_DATASETS
from traindock_core.records import Page
from traindock_core.storage import Readable

from .usage import refuse_if_used


def upload(backend: Backend, body: Readable, name: str | None, options: IngestOptions) -> Dataset:
    backend.records.require_trusted()  # better now than after the last gigabyte
    id = new_id("ds")
    backend.storage.write(Dataset.upload_key(id), body)
    return backend.records.create(Dataset(id=id, name=name or id, source="upload", options=options))


def import_from(backend: Backend, source: str, name: str | None, options: IngestOptions) -> Dataset:
    if source not in BUILT_IN_DATASETS:
        message = f"source: {source!r} is not a built-in dataset. Allowed: {', '.join(BUILT_IN_DATASETS)}."
        raise Invalid("unknown_source", message, field="source")
    return backend.records.create(Dataset(id=new_id("ds"), name=name or source, source=source, options=options))


def get(backend: Backend, id: str) -> Dataset:
    return backend.records.get(Dataset, id)


def page(backend: Backend, after: str | None, limit: int) -> Page[Dataset]:
    return backend.records.page(Dataset, "all", after=after, limit=limit)


def delete(backend: Backend, id: str) -> None:
    backend.records.delete(Dataset, id, lambda dataset: refuse_if_used(backend, dataset))
