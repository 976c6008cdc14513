"""Define the records of who changed what, and of the device time that deleted jobs used."""

from dataclasses import dataclass
from datetime import datetime

from .base import Failure, Record

CREATE_KEY, REVOKE_KEY = "create_key", "revoke_key"  # all that the operator does
PENDING, SUCCEEDED = "pending", "succeeded"


@dataclass(frozen=True, kw_only=True)
class Actor:
    """An actor says who asks for changes, and how."""

    name: str | None
    key: str | None = None  # its id; None for the operator's commands, and for a job
    action: str
    path: str | None = None  # of the request


@dataclass(frozen=True, kw_only=True)
class Portrait:
    """A portrait holds what the audit shows of a record, and outlasts the record."""

    id: str
    kind: str
    name: str | None = None
    version: int = 1
    summary: str | None = None  # of what was made
    outcome: str = SUCCEEDED
    error: Failure | None = None

    @property
    def title(self) -> str | None:
        """Return its name, with any later version's number."""
        return f"{self.name} v{self.version}" if self.version > 1 else self.name

    @property
    def search_names(self) -> set[str]:
        """Return the names that find it, in folded case."""
        return {name.casefold() for name in (self.name, self.title) if name}


def former_index(id_or_name: str) -> str:
    """Return the index of the entries that renamed or deleted a record."""
    return f"former:{id_or_name}"


@dataclass(frozen=True, kw_only=True)
class AuditEntry(Record):
    """An audit entry is written in the same transaction as the change that it tells of."""

    noun = "audit"
    id_prefix = "audit"

    key: str | None  # its id
    action: str
    path: str | None
    records: tuple[str, ...]  # the ids of those created, changed or deleted, and of those that they use
    made: str | None = None  # the main one of those that it created. The entry's outcome is that record's
    change: str | None = None  # in words
    former: tuple[Portrait, ...] = ()  # of the records that it renamed or deleted, as they were

    def _indexes(self) -> set[str]:
        keys = (f"key:{one}" for one in (self.key, self.created_by) if one)
        former = (former_index(word) for one in self.former for word in (one.id, *one.search_names))
        return {*keys, *former, *(f"record:{id}" for id in self.records)}


@dataclass(frozen=True)
class DeviceSpan:
    """A span is a time for which one attempt held a device."""

    device: str
    started_at: datetime
    finished_at: datetime

    @property
    def seconds(self) -> float:
        """Return its length."""
        return (self.finished_at - self.started_at).total_seconds()


@dataclass(frozen=True, kw_only=True)
class DeviceTime(Record):
    """This keeps a deleted job's use of devices, so that deleting a job does not lower its project's usage."""

    noun = "devicetime"
    id_prefix = "time"

    spans: tuple[DeviceSpan, ...]
