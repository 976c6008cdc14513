"""Removing what nothing needs any more: abandoned uploads, superseded attempts' files, and expired jobs."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from traindock_core.backend import Backend
from traindock_core.entities import FINAL, Dataset, Job, Model, Record, Upload, now
from traindock_core.errors import NotFound
from traindock_core.records import MIRROR
from traindock_core.storage import Entry


def sweep(backend: Backend) -> None:
    """Files are listed before their record is read, so one that is committed meanwhile is seen to be needed."""
    backend.records.flush()
    long_ago = time.time() - 3600 * backend.settings.abandoned_hours
    _expire(backend)
    remembered = _thin_revisions(backend)
    # A model's files come before its record, and its attempt may be waiting out an outage.
    starts = [job.attempts[-1].started_at.timestamp() - 3600 for job in backend.records.scan(Job, "running")]
    for kind in (Dataset, Upload, Job, Model):
        for id, files in _by_owner(backend.storage.list(f"{kind.noun}s/"), 1).items():
            record = backend.records.find(kind, id)
            if record:
                backend.records.flush()  # the bucket's copy of the record must not name a file that goes
                for file in files:
                    if not _is_needed(record, file.key):
                        backend.storage.delete(file.key)
            elif max(file.modified for file in files) < min([long_ago, *starts]) and _is_gone(
                backend, kind, id, remembered
            ):
                backend.storage.delete(kind.prefix(id))
    for upload in backend.records.scan(Upload, "all"):
        _drop_if_abandoned(backend, upload, long_ago)
    backend.storage.drop_unfinished_writes(long_ago)


def _by_owner(entries: Iterable[Entry], position: int) -> dict[str, list[Entry]]:
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if len(parts := entry.key.split("/")) > position + 1:
            groups[parts[position]].append(entry)
    return groups


def _thin_revisions(backend: Backend) -> set[str]:
    """Keep each record's last two, as a long job adds one a minute. Returns the ids that the bucket has."""
    revisions = _by_owner(backend.storage.list(MIRROR), 2)
    for entries in revisions.values():
        for key in sorted(entry.key for entry in entries)[:-2]:
            backend.storage.delete(key)
    return set(revisions)


def _is_gone(backend: Backend, kind: type[Record], id: str, remembered: set[str]) -> bool:
    """Deleted, or never made. A record that is in the bucket and not in Redis is somebody's all the same."""
    return id not in remembered or backend.records.was_deleted(kind, id)


def _is_needed(record: Record, key: str) -> bool:
    if isinstance(record, Job):
        named = {file.key for file in (*record.files, *(one.file for one in record.checkpoints))}
        return key in named or key.startswith(f"{Job.prefix(record.id)}{record.token}/")
    if isinstance(record, Dataset):
        return record.status == "ingesting" or key in {file.key for file in record.contents.files}
    return True


def _drop_if_abandoned(backend: Backend, upload: Upload, long_ago: float) -> None:
    parts = backend.storage.list(Upload.prefix(upload.id))
    dataset = backend.records.find(Dataset, upload.dataset) if upload.dataset else None
    touched = max([(dataset or upload).created_at.timestamp(), *(part.modified for part in parts)])
    in_use = (dataset and dataset.status == "ingesting") or backend.records.count(Job, f"using:{upload.id}")
    if touched < long_ago and not in_use:
        with suppress(NotFound):
            backend.records.delete(Upload, upload.id)


def _expire(backend: Backend) -> None:
    if (days := backend.settings.retention_days) is None:
        return
    cutoff = now() - timedelta(days=min(days, 100_000))
    jobs = (job for status in FINAL for job in backend.records.scan(Job, status) if job.kind != "comparison")
    old: list[Record] = [job for job in jobs if job.finished_at and job.finished_at < cutoff]
    old += [dataset for dataset in backend.records.scan(Dataset, "failed") if dataset.created_at < cutoff]
    for record in old:
        with suppress(NotFound):
            backend.records.delete(type(record), record.id)
