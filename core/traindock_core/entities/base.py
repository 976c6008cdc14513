"""Define the base class of all records, and the small types that they share."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, ClassVar

from ..formats import FORMAT
from ..options import Internal

DEFAULT_PROJECT = "default"
CREATED_BY = "The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release 0.1.0."


def now() -> datetime:
    """Return the current time in UTC."""
    return datetime.now(UTC)


def text_index(kind: str, text: str) -> str:
    """Return the name of an index that goes by a user's text, which may be long or hold any character."""
    return f"{kind}:{hashlib.sha256(text.encode()).hexdigest()[:24]}"


@dataclass(frozen=True)
class Failure:
    """A failure says why something went wrong, with a code for programs and a message for people."""

    code: Annotated[str, "Stable, for programs."]
    message: str


@dataclass(frozen=True, kw_only=True)
class StoredFile:
    """A stored file is one object in the bucket, with the size and checksum that verify a download."""

    name: str
    key: Internal[str]
    size: Annotated[int, "In bytes."]
    sha256: str
    # The key, start and stop of each piece of an older `classifier.onnx`, until the keeper has joined them at `key`.
    pieces: Internal[tuple[tuple[str, int, int], ...]] = ()


@dataclass(frozen=True, kw_only=True)
class Request:
    """A request holds two hashes: one of an Idempotency-Key header, and one of what the caller asked to create."""

    key: str
    content: str

    @property
    def list(self) -> str:
        """Return the name of the index that finds the record which this request created."""
        return f"request:{self.key}"


@dataclass(frozen=True, kw_only=True)
class Record:
    """A record is an immutable object that is stored in Redis and the bucket. Each change makes a new revision."""

    noun: ClassVar[str]
    id_prefix: ClassVar[str]

    format: int = FORMAT
    id: str
    revision: int = 0
    project: str = DEFAULT_PROJECT
    request: Request | None = None
    created_at: datetime = field(default_factory=now)
    created_by: Annotated[str | None, CREATED_BY] = None

    def indexes(self) -> set[str]:
        """Return the names of the indexes that this record appears in."""
        return {"all", *self._indexes(), *([self.request.list] if self.request else [])}

    def _indexes(self) -> set[str]:
        return set()

    def rankings(self) -> dict[str, float]:
        """Return the record's score in each ranking that it is in. Unlike an index, a ranking spans all projects."""
        return {}

    @property
    def unique_index(self) -> str | None:
        """Return the name of an index that no second record of the project may be in."""
        return None

    def remains(self) -> tuple["Record", ...]:
        """Return the records that keep what must outlast this one. They are created as it is deleted."""
        return ()

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the records that must not be deleted while this one needs them."""
        return set()

    @property
    def files_owner(self) -> str:
        """Return the id under whose prefix this record's files lie."""
        return self.id

    @classmethod
    def prefix(cls, id: str) -> str:
        """Return the bucket prefix of a record's files. They are removed when the record is deleted."""
        return f"{cls.noun}s/{id}/"
