"""Define the records of who changed what, and of the device time that deleted jobs used."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from .base import Record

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

    created_by: Annotated[str | None, "The key's name. It is operator for `traindock-server keys`."] = None
    key: Annotated[str | None, "The key's id. Null for the operator, and for what a job did on a key's behalf."]
    action: Annotated[
        str, "The route's operationId, or create_key, revoke_key, create_model, fill_inbox or move_endpoint."
    ]
    path: Annotated[str | None, "Of the request."]
    records: Annotated[tuple[str, ...], "The ids of those created, changed or deleted, and of those that they use."]
    deleted_endpoint: str | None = None  # its name, if the first of `records` is an endpoint that this deleted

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
