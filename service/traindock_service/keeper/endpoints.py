"""Watch the endpoints: their status, their counts' copy in the bucket, their captured photos and their rules."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from traindock_core.entities import Endpoint, Move
from traindock_core.entities.endpoints import REFUSALS_KEPT, WITH_A_RULE
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.backend import OUTAGE, Backend

from ..monitoring.arrivals import ARRIVALS, expire_captures, take_arrivals
from ..monitoring.backup import back_up_counts, restore_counts
from ..monitoring.retraining import follow_rule
from ..monitoring.traffic import CHANGED
from ..monitoring.watching import watch
from .leases import leased

log = logging.getLogger(__name__)

_ALL_SEEN = "td:health:all_seen"  # which expires, and is lost with the counts
_ALL_SEEN_SECONDS = 30
_UNSAVED = "td:health:unsaved"  # the endpoints whose counts the bucket lacks, by the time since when
_BACKUP_SECONDS = 280


def watch_endpoints(backend: Backend) -> None:
    """Look at each endpoint that has new traffic, and now and then at those that have only moved."""
    redis: Any = backend.redis
    if not redis.exists(_ALL_SEEN):
        for endpoint in backend.records.scan(Endpoint, "all"):
            _attempt(restore_counts, backend, endpoint)
            if endpoint.told_status != endpoint.status:
                redis.sadd(CHANGED, endpoint.id)
        redis.set(_ALL_SEEN, 1, ex=_ALL_SEEN_SECONDS)
    for id in (one.decode() for one in redis.smembers(CHANGED)):
        if redis.srem(CHANGED, id) and (changed := backend.records.find(Endpoint, id)):
            redis.zadd(_UNSAVED, {id: time.time()}, nx=True)
            try:
                _attempt(watch, backend, changed)
            except OUTAGE:
                redis.sadd(CHANGED, id)
                raise


def back_up_endpoints(backend: Backend, after_seconds: float = _BACKUP_SECONDS) -> None:
    """Copy the counts that changed some time ago to the bucket."""
    redis: Any = backend.redis
    for id in (one.decode() for one in redis.zrangebyscore(_UNSAVED, 0, time.time() - after_seconds)):
        if endpoint := backend.records.find(Endpoint, id):
            back_up_counts(backend, endpoint)
        redis.zrem(_UNSAVED, id)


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


def drop_old_refusals(backend: Backend) -> None:
    """Keep only the latest refusals of each endpoint. Its moves all stay."""
    for endpoint_id in backend.records.ids(Endpoint, "all"):
        for id in backend.records.ids(Move, f"refused:{endpoint_id}")[:-REFUSALS_KEPT]:
            with suppress(NotFound):  # another keeper came first
                backend.records.delete(Move, id)


def _attempt(work: Callable[[Backend, Endpoint], None], backend: Backend, endpoint: Endpoint) -> None:
    """One endpoint that has just been deleted, or whose model's files are damaged, must not hold up the others."""
    try:
        work(backend, endpoint)
    except (NotFound, Invalid) as error:
        log.warning("Cannot watch the endpoint %s: %s", endpoint.name, error.message)
