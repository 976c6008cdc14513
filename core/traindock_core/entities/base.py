"""What every record has."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, ClassVar

from ..formats import FORMAT
from ..options import Internal

DEFAULT_PROJECT = "default"


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Failure:
    code: Annotated[str, "Stable, for programs."]
    message: str


@dataclass(frozen=True, kw_only=True)
class StoredFile:
    name: str
    key: Internal[str]
    size: Annotated[int, "In bytes."]
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Request:
    """Hashes of a creating request's Idempotency-Key, and of what it asked for."""

    key: str
    content: str

    @property
    def list(self) -> str:
        return f"request:{self.key}"


@dataclass(frozen=True, kw_only=True)
class Record:
    noun: ClassVar[str]
    id_prefix: ClassVar[str]

    format: int = FORMAT
    id: str
    revision: int = 0
    project: str = DEFAULT_PROJECT
    request: Request | None = None
    created_at: datetime = field(default_factory=now)

    def lists(self) -> set[str]:
        """The indexes that this record appears in."""
        return {"all", *self._lists(), *([self.request.list] if self.request else [])}

    def _lists(self) -> set[str]:
        return set()

    @property
    def inputs(self) -> set[str]:
        """The ids of the records that must not be deleted while this one needs them."""
        return set()

    @classmethod
    def prefix(cls, id: str) -> str:
        """Where a record's files lie in the bucket. They are removed with it."""
        return f"{cls.noun}s/{id}/"
