"""Report what a project stores and computes."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from traindock_core.entities import AdapterRecord, DeviceTime, Inbox, Job, Model, StoredFile, Upload, now
from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.image_pools import dataset_bytes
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


def _bytes(files: Iterable[StoredFile]) -> int:
    return sum({file.key: file.size for file in files}.values())


def _inbox_bytes(backend: Backend, id: str) -> int:
    with suppress(NotFound), opened(backend, id) as current:
        return current.contents.size
    return 0
