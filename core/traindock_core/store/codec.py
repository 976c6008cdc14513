"""Records as JSON. Unknown fields are ignored, and a newer format is refused by name."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ..entities import Record
from ..entities.spec import Spec
from ..errors import Invalid
from ..formats import FORMAT, require_readable
from ..kinds import JOB_KINDS

T = TypeVar("T")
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
    return None if head.deleted else decode_as(kind, body)


def decode_as(kind: type[T], body: bytes) -> T:
    return msgspec.json.decode(body, type=kind, dec_hook=_spec)


def _spec(base: type, fields: Any) -> Spec:
    if (kind := fields.get("kind", "train")) not in JOB_KINDS:
        raise Invalid(
            "newer_format", f"This version of Traindock does not know jobs of kind {kind!r}. Upgrade Traindock."
        )
    return msgspec.convert(fields, JOB_KINDS[kind])
