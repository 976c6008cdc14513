"""Define the records of who changed what, and of the device time that deleted jobs used."""

from dataclasses import dataclass
from datetime import datetime

from .base import Record
from .keys import FIRST, OPERATOR, signature_of

CREATE_KEY, REVOKE_KEY = "create_key", "revoke_key"  # all that the operator does


@dataclass(frozen=True, kw_only=True)
class Actor:
    """An actor says who asks for changes, and how."""

    name: str | None
    key: str | None = None  # its id; None for the operator's commands, and for a job
    action: str
    path: str | None = None  # of the request


@dataclass(frozen=True, kw_only=True)
class AuditEntry(Record):
    """An audit entry is written in the same transaction as the change that it tells of."""

    noun = "audit"
    id_prefix = "audit"

    key: str | None
    action: str
    path: str | None
    records: tuple[str, ...]  # the ids of those that were created, changed or deleted, and of those that they use
    deleted_endpoint: str | None = None  # its name, if the first of `records` is an endpoint that this deleted

    def __post_init__(self) -> None:
        """Complete an entry of format 2, in which a key could sign with any name, and no endpoint's name was kept."""
        is_operator = self.created_by == OPERATOR and self.action in (CREATE_KEY, REVOKE_KEY)
        is_first_key = self.created_by == FIRST and self.key in (FIRST, None)
        if self.created_by and not (is_operator or is_first_key):
            object.__setattr__(self, "created_by", signature_of(self.created_by))
        if self.action == "delete_endpoint" and self.path and not self.deleted_endpoint:
            object.__setattr__(self, "deleted_endpoint", self.path.rpartition("/")[2])

    def _indexes(self) -> set[str]:
        keys = (f"key:{one}" for one in (self.key, self.created_by) if one)
        deleted = [f"deleted_endpoint:{self.deleted_endpoint}"] if self.deleted_endpoint else []
        return {*keys, *deleted, *(f"record:{id}" for id in self.records)}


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
