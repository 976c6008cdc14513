"""Restore records from the bucket to a Redis that is empty, is stale or has evicted keys."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args

import msgspec
from redis.client import Pipeline

from traindock_core.entities import RECORD_TYPES, Job, JobStatus
from traindock_core.errors import Unavailable
from traindock_core.formats import FORMAT
from traindock_core.store import codec
from traindock_core.store.backend import Backend
from traindock_core.store.layout import (
    RANKINGS,
    UNMIRRORED,
    UNPURGED,
    is_ranking,
    memberships,
    mirror_key,
    parse_mirror_key,
    record_key,
    stage_members,
)
from traindock_core.store.storage.ownership import RECORDS, is_own, own_entries
from traindock_core.store.trust import eviction_warning

log = logging.getLogger(__name__)

T = TypeVar("T")
_Name = tuple[str, str]  # a record's noun and id

_READ_AT_ONCE = 1000
_WRITTEN_AT_ONCE = 200
_SECONDS_BETWEEN_REPORTS = 3.0
_SIZES = "local sizes = {} for i, key in ipairs(KEYS) do sizes[i] = redis.call('ZCARD', key) end return sizes"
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
    """A restore reads every record that the bucket or Redis knows of, and writes only those that Redis has wrong."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        # What is owed is read first: it leaves that list only once the bucket has it.
        owed: Any = backend.redis.hgetall(UNMIRRORED)
        stored: set[str] = set()
        for entry in own_entries(backend.storage, RECORDS):
            stored.add(entry.key)
            self._report("It has listed {:,} files so far.", len(stored))
        self._owed = {key.decode(): body for key, body in owed.items() if key.decode() not in stored}
        self._revisions: defaultdict[_Name, list[int]] = defaultdict(list)  # the newest first
        for noun, id, revision in map(parse_mirror_key, sorted([*stored, *self._owed], reverse=True)):
            self._revisions[noun, id].append(revision)
        for key in backend.redis.scan_iter("td:*_*", count=5000, _type="string"):
            noun, _, id = key.decode().removeprefix("td:").partition(":")
            if (noun, id) not in self._revisions and is_own(mirror_key(noun, id, 1)):
                self._revisions[noun, id] = []

    def run(self) -> int:
        """Return how many records were put into Redis."""
        restored = 0
        for batch in self._batches(self._find_doubtful(), _WRITTEN_AT_ONCE, "It has restored {:,} of {:,} records."):
            keys = [record_key(RECORD_TYPES[noun], id) for noun, id in batch]
            catch_up = partial(self._catch_up, batch, keys)
            count: Any = self._backend.redis.transaction(catch_up, *keys, value_from_callable=True)
            restored += count
        return restored

    def _find_doubtful(self) -> list[_Name]:
        """Return the records that Redis lacks, has in another revision, or may have lost from an index."""
        redis, doubtful = self._backend.redis, set[_Name]()
        members: defaultdict[str, list[_Name]] = defaultdict(list)
        for batch in self._batches(list(self._revisions), _READ_AT_ONCE, "It has checked {:,} of {:,} records."):
            bodies: Any = redis.mget([record_key(RECORD_TYPES[noun], id) for noun, id in batch])
            for name, body in zip(batch, bodies, strict=True):
                record, revisions = codec.decode(RECORD_TYPES[name[0]], body), self._revisions[name]
                for key in memberships(record):
                    members[key].append(name)
                if record:
                    is_sound = revisions[:1] == [record.revision]
                else:  # a tombstone with other revisions beside it is still to be purged
                    is_sound = body is not None and revisions == [codec.header(body).revision]
                if not is_sound:
                    doubtful.add(name)
        for keys in self._batches(list(members), _READ_AT_ONCE, "It has checked {:,} of {:,} indexes."):
            sizes: Any = redis.eval(_SIZES, len(keys), *keys)
            for key, size in zip(keys, sizes, strict=True):
                if size != len(members[key]):
                    doubtful.update(members[key])
        if rankings := list(filter(is_ranking, members)):
            redis.sadd(RANKINGS, *rankings)
        return sorted(doubtful)

    def _catch_up(self, batch: Sequence[_Name], keys: Sequence[str], pipe: Pipeline) -> Any:
        bodies: Any = pipe.mget(keys)
        with ThreadPoolExecutor(8) as pool:
            newer = list(pool.map(self._read_newer, batch, bodies))
        pipe.multi()
        scores: defaultdict[str, dict[str, float]] = defaultdict(dict)  # so that an index takes one command
        for (noun, id), held, body in zip(batch, bodies, newer, strict=True):
            if not (current := body or held):
                continue
            kind, revision, revisions = RECORD_TYPES[noun], codec.header(current).revision, self._revisions[noun, id]
            record = codec.decode(kind, current)
            belongs = memberships(record)
            if body:
                pipe.set(record_key(kind, id), body)
                for key in memberships(codec.decode(kind, held)).keys() - belongs.keys():
                    pipe.zrem(key, id)
            if held and isinstance(record, Job) and codec.header(held).format < FORMAT:
                for status in get_args(JobStatus):  # a migration may have changed the one that it was indexed by
                    for key in memberships(replace(record, status=status)).keys() - belongs.keys():
                        pipe.zrem(key, id)
            # The rest follows from the record, and Redis may have evicted it while it kept the record.
            for key, score in belongs.items():
                scores[key][id] = score
            if revision not in revisions:
                pipe.hset(UNMIRRORED, mirror_key(noun, id, revision), current)
            if not record and ((held and body) or revisions != [revision]):  # a purge leaves only the tombstone
                pipe.sadd(UNPURGED, f"{noun}/{id}")
        for key, members in scores.items():
            stage_members(pipe, key, members)
        return sum(map(bool, newer))

    def _read_newer(self, record: _Name, held: bytes | None) -> bytes | None:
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

    def _batches(self, items: Sequence[T], size: int, words: str) -> Iterator[Sequence[T]]:
        for start in range(0, len(items), size):
            self._report(words, start, len(items))
            yield items[start : start + size]

    def _report(self, words: str, *counts: int) -> None:
        if time.monotonic() >= self._report_at:
            self._report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            log.info("The keeper is checking Redis against the bucket. %s", words.format(*counts))
            self._backend.trust.report_progress(words.format(*counts))
