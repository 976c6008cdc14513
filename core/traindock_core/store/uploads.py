"""Find the parts of an upload in the bucket. No record counts the parts, so the bucket's listing decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..entities import Upload
from .storage import Entry, Storage
from .storage.ownership import own_entries


@dataclass(frozen=True, kw_only=True)
class Part:
    """A part is one stored piece of an upload."""

    number: int  # from 1
    size: int
    sha256: str
    key: str


def part_prefix(upload_id: str, number: int) -> str:
    """Return the bucket prefix of one part. The part is the object under it that is named by its SHA-256."""
    return f"{Upload.prefix(upload_id)}{number:05}/"


def stored_parts(storage: Storage, upload_id: str) -> list[Part]:
    """Return an upload's parts in order. If a part was sent twice at once, the later copy is used."""
    entries = own_entries(storage, Upload.prefix(upload_id))
    latest = {part.number: part for part in map(_part, sorted(entries, key=_write_order))}
    return [latest[number] for number in sorted(latest)]


def _write_order(entry: Entry) -> tuple[float, str]:
    return entry.modified, entry.key


def _part(entry: Entry) -> Part:
    *_, number, sha256 = entry.key.split("/")
    return Part(number=int(number), size=entry.size, sha256=sha256, key=entry.key)


def read_upload(storage: Storage, upload_id: str) -> Iterator[bytes]:
    """Return the bytes of a whole upload, in chunks."""
    return (chunk for part in stored_parts(storage, upload_id) for chunk in storage.read(part.key))
