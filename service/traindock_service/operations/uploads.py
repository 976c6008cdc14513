"""Large files, sent in parts that can each be sent again."""

import hashlib
import math
import tempfile
from dataclasses import dataclass

from traindock_core.entities import Dataset, Request, Upload
from traindock_core.errors import Conflict, Invalid, TooLarge
from traindock_core.settings import GB
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.storage import Readable
from traindock_core.store.storage.interface import CHUNK
from traindock_core.store.uploads import Part, part_prefix, stored_parts

from .record_files import delete_record, refuse_if_used

_SMALLEST_PART = 16 << 20
_MOST_PARTS = 10_000


@dataclass(frozen=True)
class UploadView:
    upload: Upload
    parts: list[Part]


def check_size(backend: Backend, size: int) -> None:
    if size > (limit := backend.settings.max_archive_gb) * GB:
        raise TooLarge("limit_exceeded", f"The upload is over {limit:g} GB, which is TRAINDOCK_MAX_ARCHIVE_GB.")


def create(backend: Backend, size: int, request: Request | None) -> UploadView:
    check_size(backend, size)
    part_size = max(_SMALLEST_PART, math.ceil(size / _MOST_PARTS))
    upload = backend.records.create(Upload(id=new_id("upload"), size=size, part_size=part_size, request=request))
    return get(backend, upload.id)


def get(backend: Backend, id: str) -> UploadView:
    return UploadView(backend.records.get(Upload, id), stored_parts(backend.storage, id))


def put_part(backend: Backend, id: str, number: int, body: Readable, sha256: str | None) -> Part:
    upload = backend.records.get(Upload, id)
    _refuse_if_imported(backend, upload)
    if not 1 <= number <= upload.part_count:
        raise Invalid("bad_part", f"number: {id} has parts 1 to {upload.part_count}.", field="number")
    size = min(upload.part_size, upload.size - (number - 1) * upload.part_size)
    digest = hashlib.sha256()
    with tempfile.TemporaryFile() as file:  # its name in the bucket is its checksum, so it is read first
        while file.tell() <= size and (chunk := body.read(CHUNK)):
            digest.update(chunk)
            file.write(chunk)
        if file.tell() != size:
            sent = "more" if file.tell() > size else f"{file.tell():,}"
            raise Invalid("bad_part", f"Part {number} must have {size:,} bytes, and has {sent}.")
        if sha256 and sha256.lower() != digest.hexdigest():
            raise Invalid("bad_checksum", f"sha256: Part {number} arrived damaged. Send it again.", field="sha256")
        file.seek(0)
        key = part_prefix(id, number) + digest.hexdigest()
        backend.storage.write(key, file)
    for earlier in backend.storage.list(part_prefix(id, number)):
        if earlier.key != key:
            backend.storage.delete(earlier.key)
    return Part(number=number, size=size, sha256=digest.hexdigest(), key=key)


def require_complete(backend: Backend, upload: Upload) -> None:
    arrived = {part.number for part in stored_parts(backend.storage, upload.id)}
    if missing := [number for number in range(1, upload.part_count + 1) if number not in arrived]:
        message = f"{upload.id} lacks {len(missing)} of its {upload.part_count} parts, the first being {missing[0]}."
        raise Conflict("upload_incomplete", message)


def delete(backend: Backend, id: str) -> None:
    delete_record(backend, Upload, id, lambda upload: _refuse_if_imported(backend, upload))


def _refuse_if_imported(backend: Backend, upload: Upload) -> None:
    refuse_if_used(backend, upload)
    if upload.dataset and backend.records.find(Dataset, upload.dataset):
        raise Conflict("upload_in_use", f"{upload.id} has become the dataset {upload.dataset}.")
