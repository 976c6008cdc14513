"""Where the parts of an upload lie in the bucket. The listing is the truth: no record counts them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..entities import Upload
from .storage import Entry, Storage
from .storage.ownership import own_entries


@dataclass(frozen=True, kw_only=True)
class Part:
    number: int  # from 1
    size: int
    sha256: str
    key: str


def part_prefix(upload_id: str, number: int) -> str:
    """A part is the object under this that is named by its own SHA-256."""
    return f"{Upload.prefix(upload_id)}{number:05}/"


def stored_parts(storage: Storage, upload_id: str) -> list[Part]:
    """In order. Of a part that was sent twice at once, the later."""
    entries = own_entries(storage, Upload.prefix(upload_id))
    latest = {part.number: part for part in map(_part, sorted(entries, key=_age))}
    return [latest[number] for number in sorted(latest)]


def _age(entry: Entry) -> tuple[float, str]:
    return entry.modified, entry.key


def _part(entry: Entry) -> Part:
    *_, number, sha256 = entry.key.split("/")
    return Part(number=int(number), size=entry.size, sha256=sha256, key=entry.key)


def read_upload(storage: Storage, upload_id: str) -> Iterator[bytes]:
    return (chunk for part in stored_parts(storage, upload_id) for chunk in storage.read(part.key))
