"""Removing what deleted records leave behind."""

from typing import Any

from traindock_core.backend import Backend
from traindock_core.entities import RECORD_TYPES
from traindock_core.records import MIRROR, UNPURGED


def purge_deleted(backend: Backend) -> None:
    deleted: Any = backend.redis.smembers(UNPURGED)
    if deleted:
        backend.records.flush()  # no file goes before the bucket knows of the deletion
    for member in deleted:
        noun, id = member.decode().split("/")
        backend.storage.delete(RECORD_TYPES[noun].prefix(id))
        backend.journal.forget(id)
        # The tombstone stays, or an old copy of Redis would bring the record back.
        for key in sorted(entry.key for entry in backend.storage.list(f"{MIRROR}{noun}/{id}/"))[:-1]:
            backend.storage.delete(key)
        backend.redis.srem(UNPURGED, member)
