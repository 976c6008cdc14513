"""Remove what deleted records leave behind."""

import logging
from contextlib import suppress
from typing import Any

from traindock_core.entities import RECORD_TYPES, AdapterRecord, Dataset, Delivery, Job, Move, Record
from traindock_core.errors import DISK_FULL, Invalid, NotFound, Unavailable
from traindock_core.store.backend import Backend
from traindock_core.store.layout import UNPURGED
from traindock_core.store.storage.ownership import RECORDS, own_entries
from traindock_core.store.versions import versions_of

from .compaction import compact
from .dataset_files import remove_unneeded_files

log = logging.getLogger(__name__)


def purge_deleted(backend: Backend) -> None:
    """Remove each deleted record's files, journal, owned records and old revisions. Its tombstone stays.

    A dataset that leaves other versions behind is left to `purge_versions`.
    """
    if not (deleted := [one for one in _unpurged(backend) if not _line_left_by(backend, *one)]):
        return
    try:
        backend.records.flush()  # no file goes before the bucket knows of the deletion
    except Unavailable as error:
        if error.code != DISK_FULL:  # unless there is no room for even a tombstone
            raise
    for noun, id in deleted:
        for owner in {id, backend.records.files_owner(RECORD_TYPES[noun], id)}:
            backend.storage.delete(RECORD_TYPES[noun].prefix(owner))
    backend.records.flush()
    for noun, id in deleted:
        _forget(backend, noun, id)


def purge_versions(backend: Backend) -> None:
    """Remove what only deleted versions of a dataset held. That may rewrite shards, and wait for jobs to end."""
    for noun, id in _unpurged(backend):
        if not (line := _line_left_by(backend, noun, id)) or not remove_unneeded_files(backend, line):
            continue
        try:
            is_done = compact(backend, line)
        except (Invalid, NotFound) as error:  # trying again would not mend a damaged file
            log.error("The images that %s alone held could not be removed: %s", id, error)
            is_done = True
        if is_done and remove_unneeded_files(backend, line):
            if id != line:
                backend.storage.delete(Dataset.prefix(id))
            _forget(backend, noun, id)


def _unpurged(backend: Backend) -> list[tuple[str, str]]:
    members: Any = backend.redis.smembers(UNPURGED)
    return [tuple(member.decode().split("/")) for member in members]


def _line_left_by(backend: Backend, noun: str, id: str) -> str | None:
    """Return the line of a deleted dataset, if it still has versions."""
    if noun != Dataset.noun:
        return None
    line = backend.records.files_owner(Dataset, id)
    return line if versions_of(backend.records, line) else None


def _forget(backend: Backend, noun: str, id: str) -> None:
    backend.journal.forget(id)
    owned: list[Record] = [*backend.records.scan(Delivery, f"job:{id}"), *backend.records.scan(Job, f"comparison:{id}")]
    owned += backend.records.scan(Job, f"sweep:{id}")
    owned += backend.records.scan(AdapterRecord, f"parent:{id}")
    owned += backend.records.scan(Move, f"endpoint:{id}")
    for record in owned:
        with suppress(NotFound):
            backend.records.delete(type(record), record.id)
    # The tombstone stays, or an old copy of Redis would bring the record back.
    for key in sorted(entry.key for entry in own_entries(backend.storage, f"{RECORDS}{noun}/{id}/"))[:-1]:
        backend.storage.delete(key)
    backend.redis.srem(UNPURGED, f"{noun}/{id}")
