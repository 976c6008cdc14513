"""Remove what deleted records leave behind."""

import logging
from collections import defaultdict
from contextlib import suppress
from typing import Any

from traindock_core.entities import (
    RECORD_TYPES,
    AdapterRecord,
    Dataset,
    Delivery,
    Endpoint,
    ImagePool,
    InboxChange,
    Job,
    Move,
    Record,
)
from traindock_core.errors import DISK_FULL, Invalid, NotFound, Unavailable
from traindock_core.store.backend import Backend
from traindock_core.store.layout import UNPURGED
from traindock_core.store.storage.ownership import RECORDS, own_entries
from traindock_core.store.versions import latest_version

from ..monitoring.traffic import Traffic
from .adoption import adopt_versions
from .compaction import compact
from .dataset_files import Retired, reading_attempts, remove_retired_files, remove_unneeded_files, retired_files
from .leases import leased
from .pool_editing import PoolEditor, Superseded

log = logging.getLogger(__name__)


def purge_deleted(backend: Backend) -> None:
    """Remove each deleted record's files, journal, owned records and old revisions. Its tombstone stays.

    A dataset that leaves other versions behind is left to `purge_versions`.
    """
    unpurged = _unpurged(backend)
    lines = _deleted_versions(backend, unpurged)
    ended = [line for line in lines if not latest_version(backend.records, line)]
    deleted = [(noun, id) for noun, id in unpurged if noun != Dataset.noun]
    deleted += [(Dataset.noun, id) for line in ended for id in lines[line]]
    if not deleted:
        return
    try:
        backend.records.flush()  # no file goes before the bucket knows of the deletion
    except Unavailable as error:
        if error.code != DISK_FULL:  # unless there is no room for even a tombstone
            raise
    for prefix in {*(RECORD_TYPES[noun].prefix(id) for noun, id in deleted), *map(Dataset.prefix, ended)}:
        backend.storage.delete(prefix)
    backend.records.flush()
    for line in ended:
        _delete_pool(backend, line)
    for noun, id in deleted:
        _forget(backend, noun, id)


def purge_versions(backend: Backend) -> None:
    """Take one step in each line towards removing what only its deleted versions held."""
    lines, retired = _deleted_versions(backend, _unpurged(backend)), retired_files(backend)
    for line in sorted({*lines, *retired}):
        try:
            _purge_line(backend, line, lines.get(line, []), retired.get(line))
        except Unavailable as error:
            if error.code != DISK_FULL:  # another line's files may make room
                raise
            log.warning("There is no room to remove the deleted versions of %s.", line)


def purge_late_writes(backend: Backend, dataset: Dataset) -> None:
    """Remove what an ingest wrote after its dataset was deleted, and perhaps purged."""
    backend.records.flush()
    line = dataset.files_owner
    if dataset.id != line:
        backend.storage.delete(Dataset.prefix(dataset.id))
    if latest_version(backend.records, line):
        remove_unneeded_files(backend, line)
    else:
        backend.storage.delete(Dataset.prefix(line))
        _delete_pool(backend, line)


def _purge_line(backend: Backend, line: str, deleted: list[str], retired: Retired | None) -> None:
    if retired:
        if not remove_retired_files(backend, line, retired):
            return
        _forget_versions(backend, line, retired.versions)
        deleted = sorted(set(deleted) - set(retired.versions))
    if not (latest := latest_version(backend.records, line)):
        return
    if not deleted:
        remove_unneeded_files(backend, line)
        return
    with leased(backend, line) as is_ours, suppress(Superseded):
        if not is_ours:
            return
        try:
            is_done = _drop_deleted_versions(backend, latest, deleted)
        except Invalid as error:  # trying again would not mend a damaged file
            log.error("The images that only %s held could not be removed: %s", ", ".join(deleted), error)
            _forget_versions(backend, line, deleted)
            return
        if is_done:
            if remove_unneeded_files(backend, line, deleted):
                _forget_versions(backend, line, deleted)
        elif not reading_attempts(backend, line):
            remove_unneeded_files(backend, line)


def _drop_deleted_versions(backend: Backend, latest: Dataset, deleted: list[str]) -> bool:
    """Take a line's deleted versions out of its pool. Return whether their images are out of its shards too."""
    records, line = backend.records, latest.files_owner
    if not records.find(ImagePool, ImagePool.id_for(line)) and not reading_attempts(backend, line):
        remove_unneeded_files(backend, line)  # on a full disk, that may make room for the pool
    editor = PoolEditor(backend, line, latest.project)
    adopt_versions(editor)
    listed, index = set(editor.table.contents.versions), Dataset.line_index(line)
    gone = listed.intersection(deleted)
    if len(listed - gone) > records.count(Dataset, index) + bool(records.find(Dataset, line)):  # one was given up on
        gone |= {id for id in listed.difference(records.ids(Dataset, index)) if records.was_deleted(Dataset, id)}
    records.flush()  # no image goes before the bucket knows of the deletion
    editor.table.remove_versions(gone)
    is_done = compact(editor, latest.contents.images, is_changed=bool(gone) or not editor.pool.is_complete)
    editor.require_claim()
    return is_done


def _unpurged(backend: Backend) -> list[tuple[str, str]]:
    members: Any = backend.redis.smembers(UNPURGED)
    return [tuple(member.decode().split("/")) for member in members]


def _deleted_versions(backend: Backend, unpurged: list[tuple[str, str]]) -> dict[str, list[str]]:
    """Return the ids of the deleted datasets, by line."""
    ids, lines = [id for noun, id in unpurged if noun == Dataset.noun], defaultdict(list)
    for id, line in zip(ids, backend.records.files_owners(Dataset, ids), strict=True):
        lines[line].append(id)
    return lines


def _delete_pool(backend: Backend, line: str) -> None:
    with suppress(NotFound):
        backend.records.delete(ImagePool, ImagePool.id_for(line))


def _forget_versions(backend: Backend, line: str, ids: list[str]) -> None:
    backend.records.flush()
    for id in ids:
        if id != line:
            backend.storage.delete(Dataset.prefix(id))
        _forget(backend, Dataset.noun, id)


def _forget(backend: Backend, noun: str, id: str) -> None:
    backend.journal.forget(id)
    if noun == Endpoint.noun:
        Traffic(backend.redis, id).forget()
    owned: list[Record] = [*backend.records.scan(Delivery, f"job:{id}"), *backend.records.scan(Job, f"comparison:{id}")]
    owned += backend.records.scan(Job, f"sweep:{id}")
    owned += backend.records.scan(AdapterRecord, f"parent:{id}")
    owned += backend.records.scan(Move, f"endpoint:{id}")
    owned += backend.records.scan(Move, f"refused:{id}")
    owned += backend.records.scan(InboxChange, f"inbox:{id}")
    for record in owned:
        with suppress(NotFound):
            backend.records.delete(type(record), record.id)
    # The tombstone stays, or an old copy of Redis would bring the record back.
    for key in sorted(entry.key for entry in own_entries(backend.storage, f"{RECORDS}{noun}/{id}/"))[:-1]:
        backend.storage.delete(key)
    backend.redis.srem(UNPURGED, f"{noun}/{id}")
