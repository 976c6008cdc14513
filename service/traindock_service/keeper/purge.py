"""Remove what deleted records leave behind."""

from contextlib import suppress
from typing import Any

from traindock_core.entities import RECORD_TYPES, Delivery, Job, Record
from traindock_core.errors import DISK_FULL, NotFound, Unavailable
from traindock_core.store.backend import Backend
from traindock_core.store.records import UNPURGED
from traindock_core.store.storage.ownership import RECORDS, own_entries


def purge_deleted(backend: Backend) -> None:
    """Remove each deleted record's files, journal, owned records and old revisions. Its tombstone stays."""
    members: Any = backend.redis.smembers(UNPURGED)
    if not (deleted := [member.decode().split("/") for member in members]):
        return
    try:
        backend.records.flush()  # no file goes before the bucket knows of the deletion
    except Unavailable as error:
        if error.code != DISK_FULL:  # unless there is no room for even a tombstone
            raise
    for noun, id in deleted:
        backend.storage.delete(RECORD_TYPES[noun].prefix(id))
    backend.records.flush()
    for noun, id in deleted:
        backend.journal.forget(id)
        owned: list[Record] = [
            *backend.records.scan(Delivery, f"job:{id}"),
            *backend.records.scan(Job, f"comparison:{id}"),
        ]
        for record in owned:
            with suppress(NotFound):
                backend.records.delete(type(record), record.id)
        # The tombstone stays, or an old copy of Redis would bring the record back.
        for key in sorted(entry.key for entry in own_entries(backend.storage, f"{RECORDS}{noun}/{id}/"))[:-1]:
            backend.storage.delete(key)
        backend.redis.srem(UNPURGED, f"{noun}/{id}")
