"""Records: Redis decides, the bucket remembers.

A change is one compare-and-set in Redis, which also notes it as owed to the bucket. It is then written
there as `records/NOUN/ID/REVISION.json`. Whoever dies between the two, the note stays for the keeper.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from redis import Redis, WatchError
from redis.client import Pipeline

from . import codec
from .codec import Header, R
from .connection import TRUSTED
from .entities import Record
from .errors import NotFound, Unavailable
from .storage import Storage

MIRROR = "records/"
UNMIRRORED = "td:unmirrored"  # bucket key -> body
UNPURGED = "td:unpurged"  # NOUN/ID of deleted records whose files remain


T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    data: Sequence[T]
    has_more: bool


class Records:
    def __init__(self, redis: Redis, storage: Storage) -> None:
        self._redis = redis
        self._storage = storage

    def find(self, kind: type[R], id: str) -> R | None:
        return codec.decode(kind, self._bodies(self._redis, [record_key(kind, id)])[0])

    def get(self, kind: type[R], id: str) -> R:
        return _required(kind, id, self.find(kind, id))

    def page(self, kind: type[R], index: str, *, after: str | None, limit: int) -> Page[R]:
        """Newest first."""
        start = f"({after}" if after else "+"
        ids: Any = self._redis.zrevrangebylex(index_key(kind, index), start, "-", 0, limit + 1)
        return Page(self._many(kind, ids[:limit]), has_more=len(ids) > limit)

    def scan(self, kind: type[R], index: str) -> Iterator[R]:
        """Oldest first."""
        start = b"-"
        while True:
            ids: Any = self._redis.zrangebylex(index_key(kind, index), start, "+", 0, 200)
            # A record can leave the index between the two reads.
            yield from (record for record in self._many(kind, ids) if index in record.indexes())
            if len(ids) < 200:
                return
            start = b"(" + ids[-1]

    def create(self, record: R, *, also: Callable[[Pipeline, R], None] | None = None) -> R:
        return self._change(type(record), record.id, lambda old: old or record, also)

    def update(
        self,
        kind: type[R],
        id: str,
        change: Callable[[R], R],
        *,
        also: Callable[[Pipeline, R], None] | None = None,
        creating: Sequence[Record] = (),
    ) -> R:
        """Apply `change` atomically. It may run more than once, and returns its argument to do nothing.

        The commands of `also` and the records in `creating` take effect with the change or not at all.
        """
        return self._change(kind, id, lambda old: change(_required(kind, id, old)), also, creating)

    def delete(self, kind: type[R], id: str, check: Callable[[R], None]) -> None:
        """Leave a tombstone, unless `check` raises."""

        def stage(pipe: Pipeline, old: R | None) -> dict[str, bytes]:
            old = _required(kind, id, old)
            check(old)
            pipe.multi()
            return _stage_revision(pipe, kind, old, Header(id=id, revision=old.revision + 1, deleted=True))

        self._transact(kind, id, stage)

    def flush(self) -> None:
        """Write to the bucket whatever it is still owed."""
        owed: Any = self._redis.hgetall(UNMIRRORED)
        self._mirror({key.decode(): body for key, body in sorted(owed.items())})

    def require_trusted(self) -> None:
        self._bodies(self._redis, [])

    def _change(
        self,
        kind: type[R],
        id: str,
        change: Callable[[R | None], R],
        also: Callable[[Pipeline, R], None] | None,
        creating: Sequence[Record] = (),
    ) -> R:
        outcome: list[R] = []

        def stage(pipe: Pipeline, old: R | None) -> dict[str, bytes]:
            new = change(old)
            writes: dict[str, bytes] = {}
            if new is not old:
                new = replace(new, revision=old.revision + 1 if old else 1)
                pipe.multi()
                # Mirrored first, so that the bucket never names a record that it does not have.
                for other in creating:
                    writes |= _stage_revision(pipe, type(other), None, replace(other, revision=1))
                writes |= _stage_revision(pipe, kind, old, new)
                if also:
                    also(pipe, new)
            outcome.append(new)
            return writes

        self._transact(kind, id, stage)
        return outcome[-1]

    def _transact(self, kind: type[R], id: str, stage: Callable[[Pipeline, R | None], dict[str, bytes]]) -> None:
        key = record_key(kind, id)
        while True:
            with self._redis.pipeline() as pipe:
                try:
                    pipe.watch(key, TRUSTED)
                    writes = stage(pipe, codec.decode(kind, self._bodies(pipe, [key])[0]))
                    pipe.execute()
                    break
                except WatchError:
                    continue
        if writes:
            self._mirror(writes)
        else:
            self.flush()  # this may be the repeat of a change that Redis took and the bucket did not

    def _mirror(self, writes: dict[str, bytes]) -> None:
        for key, body in writes.items():
            self._storage.write(key, body)
            self._redis.hdel(UNMIRRORED, key)

    def _many(self, kind: type[R], ids: Sequence[bytes]) -> list[R]:
        bodies = self._bodies(self._redis, [record_key(kind, id.decode()) for id in ids])
        return [record for body in bodies if (record := codec.decode(kind, body))]

    @staticmethod
    def _bodies(redis: Redis, keys: Sequence[str]) -> list[bytes | None]:
        found: Any = redis.mget(TRUSTED, *keys)
        if found[0] is None:
            raise Unavailable(
                "restoring",
                "Redis has just started, and a keeper has yet to check its records against the bucket.",
            )
        return list(found[1:])


def record_key(kind: type[Record], id: str) -> str:
    return f"td:{kind.noun}:{id}"


def index_key(kind: type[Record], index: str) -> str:
    return f"td:index:{kind.noun}:{index}"


def stage_body(pipe: Pipeline, kind: type[Record], old: Record | None, new: Record | Header, body: bytes) -> None:
    """Queue the commands that put a record or a tombstone in Redis and keep the indexes true."""
    before = old.indexes() if old else set()
    after = new.indexes() if isinstance(new, Record) else set()
    pipe.set(record_key(kind, new.id), body)
    for index in before - after:
        pipe.zrem(index_key(kind, index), new.id)
    for index in after - before:
        pipe.zadd(index_key(kind, index), {new.id: 0})
    if isinstance(new, Header):
        pipe.sadd(UNPURGED, f"{kind.noun}/{new.id}")


def _stage_revision(pipe: Pipeline, kind: type[Record], old: Record | None, new: Record | Header) -> dict[str, bytes]:
    body = codec.encode(new)
    key = f"{MIRROR}{kind.noun}/{new.id}/{new.revision:08}.json"
    stage_body(pipe, kind, old, new, body)
    pipe.hset(UNMIRRORED, key, body)
    return {key: body}


def _required(kind: type[R], id: str, record: R | None) -> R:
    if record is None:
        raise NotFound(f"There is no {kind.noun} {id!r}.")
    return record
