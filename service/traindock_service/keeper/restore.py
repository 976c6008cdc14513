"""Restore records from the bucket to a Redis that is empty, is stale or has evicted keys."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from redis.client import Pipeline

from traindock_core.entities import RECORD_TYPES, Record
from traindock_core.errors import Unavailable
from traindock_core.store import codec
from traindock_core.store.backend import Backend
from traindock_core.store.records import (
    UNMIRRORED,
    UNPURGED,
    mirror_key,
    parse_mirror_key,
    record_key,
    stage_body,
    stage_indexes,
)
from traindock_core.store.storage.ownership import RECORDS, is_own, own_entries
from traindock_core.store.trust import eviction_warning

log = logging.getLogger(__name__)

_BATCH = 200
# A restore can itself cause evictions, which the next one mends. Past a few, Redis is too small or too busy.
_PAUSES_BETWEEN_TRIES = (0, 0, 0, 0.2, 0.5, 1, 2, 5)


def restore_if_untrusted(backend: Backend) -> None:
    """Compare every record in Redis with the bucket, unless Redis is known to be whole."""
    for pause in _PAUSES_BETWEEN_TRIES:
        with suppress(Unavailable):
            backend.trust.require()
            return
        time.sleep(pause)
        backend.storage.check()
        backend.bucket_identity.establish()
        begun = backend.trust.begin_restore()
        try:
            backend.bucket_identity.establish()  # again, as an eviction before the beginning would go unnoticed
            restored = _Restore(backend).run()
        except BaseException:
            backend.trust.end_restore((begun[0], "failed"))
            raise
        trusted = backend.trust.end_restore(begun)
        if restored:
            stats: Any = backend.redis.info("stats")
            evicted = f" Redis has evicted {keys:,} keys since it started." if (keys := stats["evicted_keys"]) else ""
            log.info("Restored %d records from the bucket.%s", restored, evicted)
            if warning := eviction_warning(backend.redis):
                log.warning("%s", warning)
        if trusted:
            return
    raise Unavailable("redis_unavailable", eviction_warning(backend.redis) or "Redis keeps losing keys.")


class _Restore:
    """A restore makes one pass over every record that the bucket or Redis knows of."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        # What is owed is read first: it leaves that list only once the bucket has it.
        owed: Any = backend.redis.hgetall(UNMIRRORED)
        stored = {entry.key for entry in own_entries(backend.storage, RECORDS)}
        self._owed = {key.decode(): body for key, body in owed.items() if key.decode() not in stored}
        self._revisions: defaultdict[tuple[str, str], list[int]] = defaultdict(list)  # the newest first
        for noun, id, revision in map(parse_mirror_key, sorted([*stored, *self._owed], reverse=True)):
            self._revisions[noun, id].append(revision)
        for key in backend.redis.scan_iter("td:*_*", count=1000, _type="string"):
            noun, _, id = key.decode().removeprefix("td:").partition(":")
            if is_own(mirror_key(noun, id, 1)):
                self._revisions.setdefault((noun, id), [])

    def run(self) -> int:
        """Return how many records were put into Redis."""
        records, restored = list(self._revisions), 0
        for start in range(0, len(records), _BATCH):
            batch = records[start : start + _BATCH]
            keys = [record_key(RECORD_TYPES[noun], id) for noun, id in batch]
            catch_up = partial(self._catch_up, batch, keys)
            count: Any = self._backend.redis.transaction(catch_up, *keys, value_from_callable=True)
            restored += count
        return restored

    def _catch_up(self, batch: Sequence[tuple[str, str]], keys: Sequence[str], pipe: Pipeline) -> Any:
        bodies: Any = pipe.mget(keys)
        with ThreadPoolExecutor(8) as pool:
            newer = list(pool.map(self._read_newer, batch, bodies))
        pipe.multi()
        for (noun, id), held, body in zip(batch, bodies, newer, strict=True):
            kind = RECORD_TYPES[noun]
            if body:
                stage_body(pipe, kind, codec.decode(kind, held), codec.decode(kind, body) or codec.header(body), body)
            if current := body or held:
                self._stage_derived_keys(pipe, kind, current, self._revisions[noun, id])
        return sum(map(bool, newer))

    def _read_newer(self, record: tuple[str, str], held: bytes | None) -> bytes | None:
        """Return the latest readable revision, if it is newer than the one that Redis holds."""
        for revision in self._revisions[record][:2]:
            if held and codec.header(held).revision >= revision:
                break
            key = mirror_key(*record, revision)
            try:
                body = self._owed.get(key) or b"".join(self._backend.storage.read(key))
                codec.decode(RECORD_TYPES[record[0]], body)
            except msgspec.DecodeError as error:  # one bad file must not keep the whole service down
                log.error("%s in the bucket is damaged, and was passed over: %s", key, error)
            else:
                return body
        return None

    @staticmethod
    def _stage_derived_keys(pipe: Pipeline, kind: type[Record], body: bytes, revisions: Sequence[int]) -> None:
        """Queue what follows from a record, since Redis may have evicted that and kept the record."""
        header = codec.header(body)
        if header.revision not in revisions:
            pipe.hset(UNMIRRORED, mirror_key(kind.noun, header.id, header.revision), body)
        if record := codec.decode(kind, body):
            stage_indexes(pipe, record)
        elif revisions != [header.revision]:  # a purge leaves only the tombstone
            pipe.sadd(UNPURGED, f"{kind.noun}/{header.id}")
