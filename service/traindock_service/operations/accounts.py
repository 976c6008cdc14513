"""Report what a project stores and computes, and who changed it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from traindock_core.entities import AdapterRecord, AuditEntry, DeviceTime, Inbox, Job, Model, StoredFile, Upload, now
from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import find_endpoint
from traindock_core.store.image_pools import dataset_bytes
from traindock_core.store.records import Page
from traindock_core.store.uploads import stored_parts

from ..inboxes.opening import opened


@dataclass(frozen=True, kw_only=True)
class Usage:
    """This is what one project holds in the bucket now, and the device time that its jobs have taken."""

    bytes: int
    bytes_by_kind: Annotated[dict[str, int], "datasets, inboxes, models, jobs and uploads."]
    device_seconds: Annotated[float, "Of every attempt, including those of deleted jobs. Waiting does not count."]
    seconds_by_device: dict[str, float]


def usage(backend: Backend, since: datetime | None = None, until: datetime | None = None) -> Usage:
    """Return the project's usage. Device time counts only between `since` and `until`."""
    records = backend.records
    jobs = list(records.scan(Job, "all"))
    inboxes = list(records.scan(Inbox, "all"))
    owners = {one.owner for one in inboxes if one.owner}
    stored = {
        "datasets": dataset_bytes(records),
        "inboxes": sum(_inbox_bytes(backend, one.id) for one in inboxes),
        "models": _bytes(file for one in records.scan(Model, "all") for file in one.stored_files),
        "jobs": _bytes(file for job in jobs for file in job.stored_files),
        "uploads": sum(
            part.size for one in records.scan(Upload, "all") for part in stored_parts(backend.storage, one.id)
        )
        + _bytes(one.file for one in records.scan(AdapterRecord, "all") if one.file and one.parent not in owners),
    }
    since, until = since or datetime.min.replace(tzinfo=UTC), until or now()
    seconds: defaultdict[str, float] = defaultdict(float)
    for spans in (*(job.spans for job in jobs), *(one.spans for one in records.scan(DeviceTime, "all"))):
        for span in spans:
            if (within := (min(span.finished_at, until) - max(span.started_at, since)).total_seconds()) > 0:
                seconds[span.device] += within
    return Usage(
        bytes=sum(stored.values()),
        bytes_by_kind=stored,
        device_seconds=round(sum(seconds.values()), 3),
        seconds_by_device={device: round(total, 3) for device, total in sorted(seconds.items())},
    )


def audit(backend: Backend, record: str | None, key: str | None, after: str | None, limit: int) -> Page[AuditEntry]:
    """Return a page of the project's changes, newest first: all, or those of one record or one key.

    A name stands for every endpoint that has had it.
    """
    records, of_key = backend.records, [f"key:{key}"] if key else []
    if not record:
        return records.page(AuditEntry, *(of_key or ["all"]), after=after, limit=limit)
    ids = {record, *([live.id] if (live := find_endpoint(records, record)) else [])}
    ids.update(entry.records[0] for entry in records.scan(AuditEntry, f"deleted_endpoint:{record}"))
    pages = [records.page(AuditEntry, f"record:{id}", *of_key, after=after, limit=limit) for id in ids]
    found = {entry.id: entry for page in pages for entry in page.data}
    newest = [found[id] for id in sorted(found, reverse=True)[:limit]]
    return Page(newest, has_more=len(found) > limit or any(page.has_more for page in pages))


def _bytes(files: Iterable[StoredFile]) -> int:
    return sum({file.key: file.size for file in files}.values())


def _inbox_bytes(backend: Backend, id: str) -> int:
    with suppress(NotFound), opened(backend, id) as current:
        return current.contents.size
    return 0
