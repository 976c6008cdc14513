"""Store large files in parts that can each be sent again, and keep them for a time so that they can be read again."""

import hashlib
import math
import tempfile
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import IO

from traindock_core.entities import Dataset, Request, Upload
from traindock_core.errors import Conflict, Invalid, NotFound, TooLarge, TraindockError, Unavailable
from traindock_core.settings import GB
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.storage import Readable
from traindock_core.store.storage.interface import CHUNK
from traindock_core.store.storage.ownership import own_entries
from traindock_core.store.uploads import Part, part_prefix, stored_parts

from .record_files import delete_record, discard_files, refuse_if_used

_SMALLEST_PART = 16 << 20
_MOST_PARTS = 10_000
_MOST_HOURS = 10**7  # so that a date can hold it


@dataclass(frozen=True)
class UploadView:
    upload: Upload
    parts: list[Part]
    expires_at: datetime


def check_size(backend: Backend, size: int) -> None:
    if size > (limit := backend.settings.max_archive_gb) * GB:
        raise TooLarge("limit_exceeded", f"The upload is over {limit:g} GB, which is TRAINDOCK_MAX_ARCHIVE_GB.")


def create(backend: Backend, size: int, request: Request | None) -> UploadView:
    check_size(backend, size)
    upload = backend.records.create(Upload(id=new_id("upload"), size=size, part_size=_part_size(size), request=request))
    return get(backend, upload.id)


def get(backend: Backend, id: str) -> UploadView:
    upload = backend.records.get(Upload, id)
    return UploadView(upload, stored_parts(backend.storage, id), expiry(backend, upload))


def expiry(backend: Backend, upload: Upload) -> datetime:
    """Return when the clean-up may delete an upload. The time counts from its last part, or from its import."""
    dataset = backend.records.find(Dataset, upload.dataset) if upload.dataset else None
    if dataset and dataset.status != "failed":
        touched, hours = dataset.created_at, backend.settings.keep_uploads_hours
    else:
        parts = own_entries(backend.storage, Upload.prefix(upload.id))
        touched = max([(dataset or upload).created_at, *(datetime.fromtimestamp(one.modified, UTC) for one in parts)])
        hours = backend.settings.abandoned_hours
    return touched + timedelta(hours=min(hours, _MOST_HOURS))


def receive(backend: Backend, body: Readable, size: int | None) -> Upload:
    """Store a whole body as the parts of an upload. The caller creates the record that is returned."""
    upload = Upload(id=new_id("upload"), size=0, part_size=_part_size(size or backend.settings.max_archive_gb * GB))
    try:
        while True:
            with tempfile.TemporaryFile() as file:
                sha256 = _copy(body, file, upload.part_size)
                if not file.tell():
                    return upload
                upload = replace(upload, size=upload.size + file.tell())
                check_size(backend, upload.size)
                file.seek(0)
                backend.storage.write(part_prefix(upload.id, upload.part_count) + sha256, file)
    except TraindockError:
        discard_files(backend, upload)
        raise


def put_part(backend: Backend, id: str, number: int, body: Readable, sha256: str | None) -> Part:
    upload = backend.records.get(Upload, id)
    refuse_if_used(backend, upload)
    if upload.dataset and backend.records.find(Dataset, upload.dataset):
        raise Conflict("upload_in_use", f"{upload.id} has become the dataset {upload.dataset}.")
    if not 1 <= number <= upload.part_count:
        raise Invalid("bad_part", f"number: {id} has parts 1 to {upload.part_count}.", field="number")
    size = min(upload.part_size, upload.size - (number - 1) * upload.part_size)
    with tempfile.TemporaryFile() as file:
        found = _copy(body, file, size + 1)
        if file.tell() != size:
            sent = "more" if file.tell() > size else f"{file.tell():,}"
            raise Invalid("bad_part", f"Part {number} must have {size:,} bytes, and has {sent}.")
        if sha256 and sha256.lower() != found:
            raise Invalid("bad_checksum", f"sha256: Part {number} arrived damaged. Send it again.", field="sha256")
        file.seek(0)
        key = part_prefix(id, number) + found
        backend.storage.write(key, file)
    for earlier in backend.storage.list(part_prefix(id, number)):
        if earlier.key != key:
            backend.storage.delete(earlier.key)
    return Part(number=number, size=size, sha256=found, key=key)


def require_complete(backend: Backend, upload: Upload) -> None:
    arrived = {part.number for part in stored_parts(backend.storage, upload.id)}
    if missing := [number for number in range(1, upload.part_count + 1) if number not in arrived]:
        message = f"{upload.id} lacks {len(missing)} of its {upload.part_count} parts, the first being {missing[0]}."
        raise Conflict("upload_incomplete", message)


def delete(backend: Backend, id: str) -> None:
    delete_record(backend, Upload, id, partial(refuse_if_used, backend))


def delete_own(backend: Backend, dataset: Dataset) -> None:
    """Delete the upload that belongs to a dataset, if it is still kept."""
    upload = backend.records.find(Upload, dataset.upload) if dataset.upload else None
    if not upload or upload.dataset != dataset.id:
        return
    try:
        backend.records.delete(Upload, upload.id, partial(refuse_if_used, backend))
    except (NotFound, Unavailable):
        if not backend.records.was_deleted(Upload, upload.id):  # a full disk must not stop the dataset's deletion
            raise


def _part_size(size: float) -> int:
    return max(_SMALLEST_PART, math.ceil(size / _MOST_PARTS))


def _copy(body: Readable, file: IO[bytes], most: int) -> str:
    """Copy up to `most` bytes, and return their SHA-256. A part's key holds it, so it must be known first."""
    digest = hashlib.sha256()
    while file.tell() < most and (chunk := body.read(min(CHUNK, most - file.tell()))):
        digest.update(chunk)
        file.write(chunk)
    return digest.hexdigest()
