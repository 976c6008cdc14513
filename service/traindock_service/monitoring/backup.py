"""Copy an endpoint's counts and feedback to the bucket from time to time, and add them back if Redis loses them."""

from dataclasses import dataclass
from typing import Any

import msgspec

from traindock_core.entities import Endpoint
from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend

from .reports import Report, Reports
from .traffic import Counts, Traffic, sources_of


@dataclass(frozen=True)
class _Backup:
    counts: dict[str, Counts]
    reports: list[Report]


def restore_counts(backend: Backend, endpoint: Endpoint) -> None:
    """Add the bucket's copy to what has been counted since, unless Redis has a mark that it has lost nothing."""
    traffic = Traffic(backend.redis, endpoint.id)
    if backend.redis.exists(mark := traffic.key("whole")):
        return
    try:
        backup = msgspec.json.decode(b"".join(backend.storage.read(_key(endpoint))), type=_Backup)
    except (NotFound, msgspec.DecodeError):
        backup = _Backup({}, [])

    def add(pipe: Any) -> None:
        if not pipe.exists(mark):
            pipe.multi()
            traffic.add_dump(pipe, backup.counts)
            Reports(backend.redis, endpoint.id).add_back(pipe, backup.reports)
            pipe.set(mark, 1)

    backend.redis.transaction(add, mark)


def back_up_counts(backend: Backend, endpoint: Endpoint) -> None:
    """Replace the bucket's copy."""
    traffic = Traffic(backend.redis, endpoint.id)
    restore_counts(backend, endpoint)
    backup = _Backup(traffic.dump(sources_of(endpoint)), Reports(backend.redis, endpoint.id).trusted())
    if backend.redis.exists(traffic.key("whole")):  # or Redis has been emptied meanwhile
        backend.storage.write(_key(endpoint), msgspec.json.encode(backup))


def _key(endpoint: Endpoint) -> str:
    return f"{Endpoint.prefix(endpoint.id)}health.json"
