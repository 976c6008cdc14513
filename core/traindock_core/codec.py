"""Records as JSON. Unknown fields are ignored, and a newer format is refused by name."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec

from .entities import Record
from .formats import FORMAT, require_readable

R = TypeVar("R", bound=Record)


@dataclass(frozen=True, kw_only=True)
class Header:
    """What every format has. With `deleted` set, it is a whole tombstone."""

    format: int = FORMAT
    id: str
    revision: int
    deleted: bool = False


def encode(record: Record | Header) -> bytes:
    return msgspec.json.encode(record)


def header(body: bytes) -> Header:
    return msgspec.json.decode(body, type=Header)


def decode(kind: type[R], body: bytes | None) -> R | None:
    """The record, or None for a tombstone or no body."""
    if body is None:
        return None
    head = header(body)
    require_readable(head.format, f"The {kind.noun} {head.id}")
    return None if head.deleted else msgspec.json.decode(body, type=kind)
