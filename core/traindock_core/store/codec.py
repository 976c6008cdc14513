"""Encode and decode records as JSON. Unknown fields are ignored, and a newer format gets a clear error."""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ..entities import Record
from ..entities.spec import Spec
from ..errors import Invalid
from ..formats import FORMAT, require_readable
from ..kinds import JOB_KINDS
from ..migrations import migrated

T = TypeVar("T")
R = TypeVar("R", bound=Record)


@dataclass(frozen=True, kw_only=True)
class Header:
    """The header holds the fields that every format has. With `deleted` set, it is a complete tombstone."""

    format: int = FORMAT
    id: str
    revision: int
    deleted: bool = False
    files_owner: str | None = None  # of a deleted record, where that was not the record itself


def encode(record: Record | Header) -> bytes:
    """Return a record or a tombstone as JSON."""
    return msgspec.json.encode(record)


def header(body: bytes) -> Header:
    """Decode only the header of a stored record. This works for any format."""
    return msgspec.json.decode(body, type=Header)


def decode(kind: type[R], body: bytes | None) -> R | None:
    """Return the record in `body`, or None if the body is a tombstone or is missing."""
    if body is None:
        return None
    head = header(body)
    require_readable(head.format, f"The {kind.noun} {head.id}")
    if head.deleted:
        return None
    if head.format < FORMAT:
        body = msgspec.json.encode(migrated(kind.noun, msgspec.json.decode(body), head.id))
    return decode_as(kind, body)


def decode_as(kind: type[T], body: bytes) -> T:
    """Decode JSON as the given type. Each job's spec and result becomes the subclass that its `kind` names."""
    return msgspec.json.decode(body, type=kind, dec_hook=_decode_by_kind)


def _decode_by_kind(base: type, fields: Any) -> object:
    if (kind := fields["kind"]) not in JOB_KINDS:
        raise Invalid(
            "newer_format", f"This version of Traindock does not know jobs of kind {kind!r}. Upgrade Traindock."
        )
    return msgspec.convert(fields, JOB_KINDS[kind] if base is Spec else JOB_KINDS[kind].result_type)
