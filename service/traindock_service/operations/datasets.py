from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from traindock_core.entities import REPORT, Change, Dataset, IngestOptions, Request, StoredFile, Upload
from traindock_core.entities.dataset_report import DatasetReport
from traindock_core.entities.datasets import BUILT_IN_DATASETS, DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS, STORED
from traindock_core.errors import Conflict, Invalid
from traindock_core.label_cells import join_labels
from traindock_core.settings import GB
from traindock_core.spreadsheets import csv_chunks
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.records import Index
from traindock_core.store.storage import Readable

from . import artifacts, uploads
from .record_files import create_or_discard_files, delete_record, refuse_if_used


class _Limited:
    """For a body that does not state its length."""

    def __init__(self, backend: Backend, body: Readable) -> None:
        self._backend, self._body, self._size = backend, body, 0

    def read(self, size: int, /) -> bytes:
        chunk = self._body.read(size)
        self._size += len(chunk)
        uploads.check_size(self._backend, self._size)
        return chunk


def upload(
    backend: Backend,
    body: Readable,
    size: int | None,
    name: str | None,
    options: IngestOptions,
    request: Request | None,
) -> Dataset:
    if made := backend.records.find_by_idempotency_key(Dataset, request):
        while body.read(1 << 20):  # a client reads no answer until it has sent all
            pass
        return made
    # Both now, and not after the last gigabyte.
    uploads.check_size(backend, size or 0)
    backend.trust.require()
    id = new_id("ds")
    dataset = Dataset(id=id, name=name or id, source="upload", options=options, request=request)
    max_bytes = size or int(backend.settings.max_archive_gb * GB)
    backend.storage.write(Dataset.upload_key(id), _Limited(backend, body), max_bytes=max_bytes)
    return create_or_discard_files(backend, dataset, backend.records.create)


def import_from(
    backend: Backend, source: str, name: str | None, options: IngestOptions, request: Request | None
) -> Dataset:
    if made := backend.records.find_by_idempotency_key(Dataset, request):
        return made
    name = name or source.rstrip("/").rpartition("/")[2][:200]
    dataset = Dataset(id=new_id("ds"), name=name, source=source, options=options, request=request)
    if found := backend.records.find(Upload, source):
        return claim_upload(backend, found, replace(dataset, source="upload", upload=found.id, project=found.project))
    if source.startswith("s3://"):
        require_allowed(backend, source)
    elif source not in BUILT_IN_DATASETS:
        allowed = f"an upload's id, an s3:// address, or one of {', '.join(BUILT_IN_DATASETS)}"
        raise Invalid("unknown_source", f"source: {source!r} is not known. Allowed: {allowed}.", field="source")
    return backend.records.create(dataset)


def assemble(
    backend: Backend, name: str, images: Sequence[tuple[StoredFile, Sequence[str]]], *, multi_label: bool
) -> Dataset:
    """Make a dataset of files that lie in the bucket already, each with its labels."""
    header = MULTI_LABEL_COLUMNS if multi_label else DOWNLOAD_COLUMNS
    rows = (
        (file.name, join_labels(labels) if multi_label else labels[0], "train", "", "", "", file.sha256)
        for file, labels in images
    )
    change = Change(files=tuple(file for file, _ in images), labels_table=b"".join(csv_chunks([header, *rows])))
    options = IngestOptions(layout="traindock", multi_label=multi_label)
    dataset = Dataset(id=new_id("ds"), name=name, source=STORED, options=options)
    backend.storage.write(Dataset.upload_key(dataset.id), msgspec.json.encode(change))
    return create_or_discard_files(backend, dataset, backend.records.create)


def ready(backend: Backend, id: str, lack: str) -> Dataset:
    dataset = backend.records.get(Dataset, id)
    if dataset.status != "ready":
        state = f"failed: {dataset.error.message}" if dataset.error else "is still being ingested."
        raise Conflict("dataset_not_ready", f"There {lack}, as the dataset {state}")
    return dataset


def report(backend: Backend, id: str) -> DatasetReport:
    file = artifacts.named(ready(backend, id, "is no report").contents.files, REPORT)
    return msgspec.convert(artifacts.read_json(backend, file), DatasetReport)


def delete(backend: Backend, id: str) -> None:
    delete_record(backend, Dataset, id, lambda dataset: refuse_if_used(backend, dataset))


def claim_upload(
    backend: Backend,
    found: Upload,
    dataset: Dataset,
    check: Callable[[], None] = lambda: None,
    watching: Sequence[Index] = (),
) -> Dataset:
    """Create a dataset from an upload, or return the dataset that already holds the upload.

    An upload outlives a dataset that fails, so that it can be imported again with other options. `check` and
    `watching` are those of `Records.create`.
    """
    uploads.require_complete(backend, found)

    def claim(upload: Upload) -> Upload:
        holder = backend.records.find(Dataset, upload.dataset) if upload.dataset else None
        if holder and holder.status != "failed":
            return upload
        check()
        return replace(upload, dataset=dataset.id)

    claimed = backend.records.update(Upload, found.id, claim, creating=lambda *_: [dataset], watching=watching)
    return backend.records.get(Dataset, claimed.dataset or dataset.id)


def require_allowed(backend: Backend, url: str) -> None:
    roots = [root.strip().rstrip("/") for root in (backend.settings.import_roots or "").split(",") if root.strip()]
    # Some servers resolve dot segments and backslashes, which would lead out of a root.
    is_plain = url.isprintable() and "\\" not in url and not {".", ".."} & set(url.split("/"))
    if not is_plain or not any(f"{url}/".startswith(f"{root}/") for root in roots):
        allowed = ", ".join(roots) or "none"
        message = f"source: {url!r} is not under a root in TRAINDOCK_IMPORT_ROOTS. Allowed: {allowed}."
        raise Invalid("source_not_allowed", message, field="source")
