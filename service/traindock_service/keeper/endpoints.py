"""Watch the endpoints: their status, their counts' copy in the bucket, their captured photos and their rules."""

import logging
import time
from collections.abc import Callable
from typing import Any

from traindock_core.entities import Endpoint
from traindock_core.entities.endpoints import WITH_A_RULE
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.backend import Backend

from ..monitoring.arrivals import ARRIVALS, expire_captures, take_arrivals
from ..monitoring.backup import back_up_counts, restore_counts
from ..monitoring.retraining import follow_rule
from ..monitoring.traffic import CHANGED
from ..monitoring.watching import watch
from .leases import leased

log = logging.getLogger(__name__)

_ALL_SEEN = "td:health:all_seen"  # which expires, and is lost with the counts
_ALL_SEEN_SECONDS = 30
_BACKUP_SECONDS = 300


class EndpointWatcher:
    """The watcher looks at each endpoint that has new traffic, and now and then at those that have only moved."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._backup_due: dict[str, float] = {}

    def watch_changed(self) -> None:
        """Do one round."""
        backend = self._backend
        if not backend.redis.exists(_ALL_SEEN):
            for endpoint in backend.records.scan(Endpoint, "all"):
                _attempt(restore_counts, backend, endpoint)
                if endpoint.told_status != endpoint.status:
                    backend.redis.sadd(CHANGED, endpoint.id)
            backend.redis.set(_ALL_SEEN, 1, ex=_ALL_SEEN_SECONDS)
        changed: Any = backend.redis.spop(CHANGED, 100)
        ids = [id.decode() for id in changed]
        try:
            for endpoint in backend.records.find_all(Endpoint, ids):
                self._backup_due.setdefault(endpoint.id, time.monotonic() + _BACKUP_SECONDS)
                _attempt(watch, backend, endpoint)
                ids.remove(endpoint.id)
            ids.clear()
        finally:
            if ids:
                backend.redis.sadd(CHANGED, *ids)
        self.back_up(time.monotonic())

    def back_up(self, until: float = float("inf")) -> None:
        """Copy the counts that have changed, and whose copy is due by some time."""
        for id in [id for id, due in self._backup_due.items() if due <= until]:
            if endpoint := self._backend.records.find(Endpoint, id):
                back_up_counts(self._backend, endpoint)
            self._backup_due.pop(id, None)


def tend_captures(backend: Backend) -> None:
    """Add the captured photos to their inboxes, and remove those that are too old."""
    if backend.redis.exists(ARRIVALS):
        with leased(backend, ARRIVALS) as is_ours:
            if is_ours:
                take_arrivals(backend)
    expire_captures(backend)


def follow_rules(backend: Backend) -> None:
    """Retrain each endpoint whose rule is met."""
    for endpoint in backend.records.scan(Endpoint, WITH_A_RULE):
        _attempt(follow_rule, backend, endpoint)


def _attempt(work: Callable[[Backend, Endpoint], None], backend: Backend, endpoint: Endpoint) -> None:
    """One endpoint that has just been deleted, or whose model's files are damaged, must not hold up the others."""
    try:
        work(backend, endpoint)
    except (NotFound, Invalid) as error:
        log.warning("Cannot watch the endpoint %s: %s", endpoint.name, error.message)
