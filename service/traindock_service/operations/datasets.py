from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import msgspec

from traindock_core.entities import REPORT, Change, Dataset, IngestOptions, Request, StoredFile, Upload
from traindock_core.entities.boxes import LabelledBox
from traindock_core.entities.class_ids import ClassIds
from traindock_core.entities.dataset_report import DatasetReport
from traindock_core.entities.datasets import BUILT_IN_DATASETS, DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS, STORED
from traindock_core.errors import Conflict, Invalid
from traindock_core.label_cells import join_labels
from traindock_core.spreadsheets import csv_chunks, with_fragile_cells
from traindock_core.store.backend import Backend
from traindock_core.store.dataset_files import MANIFEST
from traindock_core.store.ids import new_id
from traindock_core.store.records import Index
from traindock_core.store.storage import Readable
from traindock_core.tasks import DETECTION

from . import artifacts, uploads
from .record_files import create_or_discard_files, delete_record, refuse_if_used

_BUILT_INS = ", ".join(BUILT_IN_DATASETS)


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
    sent = replace(uploads.receive(backend, body, size), dataset=id)
    dataset = Dataset(id=id, name=name or id, source="upload", upload=sent.id, options=options, request=request)
    return create_or_discard_files(backend, dataset, partial(backend.records.create, companions=[sent]), owner=sent)


def import_from(
    backend: Backend, source: str, name: str | None, options: IngestOptions, request: Request | None
) -> Dataset:
    """Queue the reading of a source. A dataset's id stands for the source that it was read from."""
    if made := backend.records.find_by_idempotency_key(Dataset, request):
        return made
    read_from = None
    if earlier := backend.records.find(Dataset, source):
        source, name, read_from = source_of(backend, earlier), name or earlier.name, earlier.id
    name = name or source.rstrip("/").rpartition("/")[2][:200]
    dataset = Dataset(id=new_id("ds"), name=name, source=source, read_from=read_from, options=options, request=request)
    if found := backend.records.find(Upload, source):
        dataset = replace(dataset, source="upload", upload=found.id, project=found.project)
        holder = claim_upload(backend, found, dataset)
        if (holder.read_from, holder.options) == (read_from, options):  # this request, or a repeat of it
            return holder
        is_other_reading = read_from not in (None, holder.id) and not holder.parent
        if holder.status != "ready" and not is_other_reading:
            raise Conflict("upload_in_use", f"{holder.id} is being made from {found.id}. Wait until it is ready.")
    elif source.startswith("s3://"):
        require_allowed(backend, source)
    elif source not in BUILT_IN_DATASETS:
        allowed = f"the id of a dataset or of an upload that is still kept, an s3:// address, or one of {_BUILT_INS}"
        raise Invalid("unknown_source", f"source: {source!r} is not known. Allowed: {allowed}.", field="source")
    return backend.records.create(dataset)


def source_of(backend: Backend, dataset: Dataset) -> str:
    """Return what a dataset was read from, or raise `Conflict` if that cannot be read again."""
    if dataset.parent:
        mend = f"Read the first version, {dataset.files_owner}, again. That gives none of the later changes."
        raise Conflict("source_gone", f"{dataset.id} is a later version, which has no source of its own. {mend}")
    if dataset.source not in ("upload", STORED):
        return dataset.source
    if dataset.upload and backend.records.find(Upload, dataset.upload):
        return dataset.upload
    message = (
        f"The files that {dataset.id} was read from are no longer kept. Upload them again, with the new options. "
        f"An upload is kept for {backend.settings.keep_uploads_hours:g} hours (TRAINDOCK_KEEP_UPLOADS_HOURS), unless "
        "it or its dataset is deleted."
    )
    raise Conflict("source_gone", message)


def assemble(
    backend: Backend,
    name: str,
    images: Sequence[tuple[StoredFile, Sequence[str]]],
    *,
    multi_label: bool,
    boxes: dict[str, tuple[LabelledBox, ...]] | None = None,
) -> Dataset:
    """Make a dataset of files that lie in the bucket already, each with its labels. Any `boxes` go by their names."""
    header = MULTI_LABEL_COLUMNS if multi_label else DOWNLOAD_COLUMNS
    rows = (
        (file.name, join_labels(labels) if multi_label else labels[0], "train", "", "", "", file.sha256)
        for file, labels in images
    )
    change = Change(
        files=tuple(file for file, _ in images),
        tables={"labels.csv": b"".join(csv_chunks(with_fragile_cells(header, rows)))},
        options={"multi_label": multi_label, "task": DETECTION.name if boxes else None},
        boxes=boxes or {},
    )
    return from_stored_files(backend, name, change, None, new_id("ds"))


def from_stored_files(backend: Backend, name: str, change: Change, request: Request | None, id: str) -> Dataset:
    """Queue the making of a first version from a change's files, whose table is that of a download."""
    task, normal_class = change.options.get("task"), change.options.get("normal_class")
    multi_label = change.options["multi_label"]
    options = IngestOptions(layout="traindock", multi_label=multi_label, task=task, normal_class=normal_class)
    dataset = Dataset(id=id, name=name, source=STORED, options=options, request=request)
    backend.storage.write(Dataset.upload_key(dataset.id), msgspec.json.encode(change))
    return create_or_discard_files(backend, dataset, backend.records.create)


def ready(backend: Backend, id: str, lack: str) -> Dataset:
    dataset = backend.records.get(Dataset, id)
    if dataset.status != "ready":
        state = f"failed: {dataset.error.message}" if dataset.error else "is still being ingested."
        raise Conflict("dataset_not_ready", f"There {lack}, as the dataset {state}")
    return dataset


def class_ids(backend: Backend, dataset: Dataset) -> ClassIds:
    """Return the ids of a ready dataset's classes."""
    manifest = artifacts.read_json(backend, artifacts.named(dataset.contents.files, MANIFEST))
    return msgspec.convert(manifest["class_ids"], ClassIds)


def report(backend: Backend, id: str) -> DatasetReport:
    file = artifacts.named(ready(backend, id, "is no report").contents.files, REPORT)
    return msgspec.convert(artifacts.read_json(backend, file), DatasetReport)


def delete(backend: Backend, id: str) -> None:
    """Delete a dataset. A ready one's upload has its images too, and goes first, so that no crash can leave it."""

    def prepare(dataset: Dataset) -> None:
        refuse_if_used(backend, dataset)
        if dataset.status == "ready":
            uploads.delete_own(backend, dataset)

    delete_record(backend, Dataset, id, prepare)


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
