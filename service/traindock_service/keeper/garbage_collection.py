"""Remove what nothing needs any more: expired uploads, superseded attempts' files, and expired jobs.

Only keys of Traindock's own shape are ever seen here, and everything that is removed is logged.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta

from traindock_core.entities import (
    FINAL,
    AdapterRecord,
    Dataset,
    Endpoint,
    Inbox,
    Job,
    Model,
    Record,
    Sweep,
    Upload,
    now,
)
from traindock_core.errors import Conflict, NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.storage import Entry
from traindock_core.store.storage.ownership import RECORDS, own_entries
from traindock_core.store.versions import latest_version

from ..operations.record_files import refuse_if_used
from ..operations.uploads import expiry
from .dataset_files import reading_attempts, unneeded_files
from .inbox_files import unneeded_inbox_files

log = logging.getLogger(__name__)


def collect_garbage(backend: Backend) -> None:
    """Delete expired records, old revisions, expired uploads and the files that no record needs.

    Files are listed before their record is read, so a file that is committed meanwhile is seen to be needed.
    """
    backend.records.flush()
    long_ago = time.time() - 3600 * backend.settings.abandoned_hours
    _expire(backend)
    remembered = _thin_revisions(backend)
    # A model's files come before its record, and its attempt may be waiting out an outage.
    starts = [job.attempts[-1].started_at.timestamp() - 3600 for job in backend.records.scan(Job, "running")]
    for kind in (Dataset, Upload, Job, Model, AdapterRecord, Inbox, Endpoint):
        for id, files in _by_owner(
            own_entries(backend.storage, kind.prefix(f"{kind.id_prefix}_").removesuffix("/")), 1
        ).items():
            record = backend.records.find(kind, id)
            if kind is Dataset and (version := record or latest_version(backend.records, id)):
                unneeded = unneeded_files(backend, id, files)
                if unneeded and not reading_attempts(backend, version.files_owner):
                    _remove(backend, unneeded, f"no version of {id} uses it")
            elif isinstance(record, Inbox):
                with suppress(NotFound):
                    _remove(backend, unneeded_inbox_files(backend, id, files, long_ago), f"{id} does not use it")
            elif isinstance(record, Endpoint):
                needed = {file.key for file in (record.live_watch.first_traffic, record.live_watch.accepted) if file}
                old = (file for file in files if file.key.endswith(".npz") and file.modified < long_ago)
                _remove(backend, [file for file in old if file.key not in needed], "it has been replaced")
            elif isinstance(record, Job):
                backend.records.flush()  # the bucket's copy of the record must not name a file that goes
                _remove(backend, [file for file in files if not _is_needed(record, file.key)], f"{id} does not use it")
            elif isinstance(record, Model) and not any(file.pieces for file in record.files):
                if max(file.modified for file in files) < long_ago:  # so that no download still reads the pieces
                    _remove(backend, [file for file in files if file.key.endswith(".part")], "its file is joined")
            elif (
                not record
                and max(file.modified for file in files) < min([long_ago, *starts])
                and _is_gone(backend, kind, id, remembered)
            ):
                _remove(backend, files, f"there is no {kind.noun} {id}")
                backend.storage.delete(kind.prefix(id))  # for the empty folders
    for upload in backend.records.scan(Upload, "all"):
        _drop_if_expired(backend, upload)
    probes = [probe for probe in own_entries(backend.storage, "probes/") if probe.modified < long_ago]
    _remove(backend, probes, "it only tested the bucket")
    for key in backend.storage.drop_unfinished_writes(long_ago):
        log.info("The clean-up removed an unfinished write of %s.", key)


def _remove(backend: Backend, files: Sequence[Entry], reason: str) -> None:
    for file in files:
        backend.storage.delete(file.key)
        log.info("The clean-up removed %s (%d bytes), as %s.", file.key, file.size, reason)


def _by_owner(entries: Iterable[Entry], position: int) -> dict[str, list[Entry]]:
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.key.split("/")[position]].append(entry)
    return groups


def _thin_revisions(backend: Backend) -> set[str]:
    """Delete all but each record's last two revisions, and return the ids of the records in the bucket.

    A long job adds one revision a minute.
    """
    revisions = _by_owner(own_entries(backend.storage, RECORDS), 2)
    for id, entries in revisions.items():
        if old := sorted(entry.key for entry in entries)[:-2]:
            for key in old:
                backend.storage.delete(key)
            log.info("The clean-up removed %d old revisions of the record %s, up to %s.", len(old), id, old[-1])
    return set(revisions)


def _is_gone(backend: Backend, kind: type[Record], id: str, remembered: set[str]) -> bool:
    """Return whether the record was deleted or never existed. One that only the bucket has still owns its files."""
    return id not in remembered or backend.records.was_deleted(kind, id)


def _is_needed(job: Job, key: str) -> bool:
    unrecorded = (f"{job.token}/", *([] if job.journal else ["journal-"]))  # which may be on their way
    is_named = any(file.key == key for file in job.stored_files)
    return is_named or key.removeprefix(Job.prefix(job.id)).startswith(unrecorded)


def _drop_if_expired(backend: Backend, upload: Upload) -> None:
    def check(current: Upload) -> None:
        refuse_if_used(backend, current)
        dataset = backend.records.find(Dataset, upload.dataset) if upload.dataset else None
        if current != upload or (dataset and dataset.status == "ingesting"):
            raise Conflict("upload_in_use", f"{upload.id} is being imported.")

    if expiry(backend, upload) < now():
        with suppress(NotFound, Conflict):
            backend.records.delete(Upload, upload.id, check)
            log.info("The clean-up deleted %s, as its time to be kept has passed.", upload.id)


def _expire(backend: Backend) -> None:
    if (days := backend.settings.retention_days) is None:
        return
    cutoff = now() - timedelta(days=min(days, 100_000))
    jobs = (job for status in FINAL for job in backend.records.scan(Job, status) if not job.owner)
    old: list[Record] = [job for job in jobs if job.finished_at and job.finished_at < cutoff]
    old += [one for one in backend.records.scan(Sweep, "finished") if one.finished_at and one.finished_at < cutoff]
    old += [dataset for dataset in backend.records.scan(Dataset, "failed") if dataset.created_at < cutoff]
    for record in old:
        with suppress(NotFound):
            backend.records.delete(type(record), record.id)
            log.info("The clean-up deleted %s, as it is older than TRAINDOCK_RETENTION_DAYS.", record.id)
