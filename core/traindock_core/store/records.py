"""Store records in Redis, which orders their changes, and mirror them to the bucket, which keeps them durably.

A change is one compare-and-set in Redis, which also notes it as owed to the bucket. It is then written
there as `records/NOUN/ID/REVISION.json`. If the process dies in between, the keeper writes it later.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, TypeVar, cast

from redis import Redis, WatchError
from redis.client import Pipeline

from ..entities import RECORD_TYPES, Actor, AuditEntry, Dataset, Endpoint, Inbox, Job, Record, Request, Sweep
from ..errors import Invalid, NotFound
from . import codec
from .auditing import Revision, audit_entry
from .bucket_identity import BucketIdentity
from .codec import Header, R
from .journal import announce_status
from .layout import UNMIRRORED, index_key, memberships, mirror_key, parse_mirror_key, record_key, stage_body
from .storage import Storage
from .storage.ownership import RECORDS
from .trust import TRUSTED, Trust

T = TypeVar("T")
Index = tuple[type[Record], str]
TransactionHook = Callable[[Pipeline, R | None, R], None]


@dataclass(frozen=True)
class Page(Generic[T]):
    """A page holds one part of a list, and says whether more follows."""

    data: Sequence[T]
    has_more: bool


class Records:
    """This store reads and changes records. Given a project, it sees and creates only that project's records.

    Given an actor too, it signs each new record with the actor's name, and writes an audit entry with each change.
    """

    def __init__(
        self,
        redis: Redis,
        storage: Storage,
        bucket_identity: BucketIdentity,
        trust: Trust,
        project: str | None = None,
        actor: Actor | None = None,
    ) -> None:
        self._redis = redis
        self._storage = storage
        self._bucket_identity = bucket_identity
        self._trust = trust
        self._project = project
        self._actor = actor

    @property
    def actor_name(self) -> str | None:
        """Return the name that new records are signed with, if any."""
        return self._actor.name if self._actor else None

    def find(self, kind: type[R], id: str) -> R | None:
        """Return a record, or None if it does not exist."""
        return self._decode(kind, self._bodies([record_key(kind, id)])[0])

    def get(self, kind: type[R], id: str) -> R:
        """Return a record, or raise `NotFound`."""
        return _required(kind, id, self.find(kind, id))

    def find_all(self, kind: type[R], ids: Sequence[str]) -> list[R]:
        """Return those of some records that exist, in the same order, read in one round trip."""
        bodies = self._bodies([record_key(kind, id) for id in ids]) if ids else []
        return [record for body in bodies if (record := self._decode(kind, body))]

    def get_with(self, kind: type[R], id: str, key: str) -> tuple[R, bytes | None]:
        """Return a record and the value of another Redis key, both read in one round trip."""
        body, value = self._bodies([record_key(kind, id)], key)
        return _required(kind, id, self._decode(kind, body)), value

    def was_deleted(self, kind: type[R], id: str) -> bool:
        """Return whether the record has a tombstone. A record that never existed has none."""
        body = self._bodies([record_key(kind, id)])[0]
        return body is not None and codec.header(body).deleted

    def files_owners(self, kind: type[R], deleted_ids: Sequence[str]) -> list[str]:
        """Return, for each of some deleted records, the id under whose prefix its shared files lie."""
        bodies = self._bodies([record_key(kind, id) for id in deleted_ids]) if deleted_ids else []
        owners = (codec.header(body).files_owner if body else None for body in bodies)
        return [owner or id for owner, id in zip(owners, deleted_ids, strict=True)]

    def page(
        self, kind: type[R], *indexes: str, after: str | None, limit: int, matching: Callable[[R], bool] | None = None
    ) -> Page[R]:
        """Return a page of the records that are in all the given indexes and pass `matching`, newest first."""
        shortest = min(indexes, key=lambda index: self.count(kind, index)) if indexes[1:] else indexes[0]
        walk = self.newest(kind, shortest, after, max(limit + 1, 200 * bool(indexes[1:] or matching)))
        members = (record for record in walk if record.indexes() >= {*indexes})
        found = list(islice(filter(matching, members), limit + 1))
        return Page(found[:limit], has_more=len(found) > limit)

    def newest(self, kind: type[R], index: str, after: str | None = None, step: int = 20) -> Iterator[R]:
        """Iterate over the records in an index, newest first. It reads `step` of them at a time."""
        return self._walk(kind, index, after, step, newest_first=True)

    def slice(self, kind: type[R], index: str, skip: int, take: int, *, newest_first: bool) -> list[R]:
        """Return the records at some positions of an index. A far position costs no more than a near one."""
        command = "ZREVRANGE" if newest_first else "ZRANGE"
        ids = self._trust.read(command, self._index(kind, index), skip, skip + take - 1) if take else []
        return self.find_all(kind, [id.decode() for id in ids])

    def ids(self, kind: type[R], index: str) -> list[str]:
        """Return the ids in an index, oldest first."""
        return [id.decode() for id in self._trust.read("ZRANGE", self._index(kind, index), 0, -1)]

    def scan(self, kind: type[R], index: str) -> Iterator[R]:
        """Iterate over the records in an index, oldest first."""
        # A record can leave the index between the two reads.
        return (
            record for record in self._walk(kind, index, None, 200, newest_first=False) if index in record.indexes()
        )

    def count(self, kind: type[R], index: str) -> int:
        """Return the number of records in an index."""
        return int(self._trust.read("ZCARD", self._index(kind, index)))

    def find_by_idempotency_key(self, kind: type[R], request: Request | None) -> R | None:
        """Return the record that an earlier request with the same idempotency key created, or None.

        Raise `Invalid` if that request had different content.
        """
        if request is None or not (record := next(self.scan(kind, request.list), None)):
            return None
        if record.request != request:
            message = f"Idempotency-Key: It was already used for a different request, which made {record.id}."
            raise Invalid("idempotency_key_reused", message, field="Idempotency-Key")
        self.flush()  # the first may have failed before the bucket had it
        return record

    def create(
        self,
        record: R,
        *,
        companions: Sequence[Record] = (),
        check: Callable[[], None] = lambda: None,
        watching: Sequence[Index] = (),
    ) -> R:
        """Store a new record with its companions, or return the twin that has its request or its unique index.

        Raise `Invalid` if one of its inputs has been deleted. `check` may raise to refuse the record, and runs again if
        an index in `watching` changes meanwhile.
        """
        kind = type(record)
        record = replace(record, project=self._project or record.project)
        unique = record.unique_index
        watched = [self._index(kind, index) for index in (record.request and record.request.list, unique) if index]
        watched += [self._index(*index) for index in watching]
        twin: list[R | None] = [None]

        def change(old: R | None) -> R | None:
            twin[0] = old or self.find_by_idempotency_key(kind, record.request)
            twin[0] = twin[0] or (next(self.scan(kind, unique), None) if unique else None)
            if twin[0]:
                return old
            check()
            return record

        others = [replace(one, project=record.project) for one in companions]
        created = self._change(kind, record.id, change, None, lambda *_: others, watched)
        return _required(kind, record.id, twin[0] or created)

    def update(
        self,
        kind: type[R],
        id: str,
        change: Callable[[R], R],
        *,
        also: TransactionHook[R] | None = None,
        creating: Callable[[R, R], Sequence[Record]] | None = None,
        watching: Sequence[Index] = (),
    ) -> R:
        """Apply `change` atomically. It may run more than once, and returns its argument to do nothing.

        The commands of `also` and the records from `creating` take effect with the change or not at all. Such a record
        may also be a changed copy of a stored one. All runs again if that, or an index in `watching`, changes.
        """
        watched = [self._index(*index) for index in watching]
        changed = self._change(kind, id, lambda old: change(_required(kind, id, old)), also, creating, watched)
        return _required(kind, id, changed)

    def delete(self, kind: type[R], id: str, check: Callable[[R], None] = lambda _: None) -> None:
        """Replace a record with a tombstone, unless `check` raises.

        `check` runs again if a job, a sweep, a dataset, an endpoint or an inbox begins to use the record meanwhile.
        """

        def stage(pipe: Pipeline, old: R | None) -> dict[str, bytes]:
            if old is None:
                self.flush()  # an earlier deletion may not have reached the bucket
            old = _required(kind, id, old)
            check(old)
            pipe.multi()
            owner = None if old.files_owner == id else old.files_owner
            tombstone = Header(id=id, revision=old.revision + 1, deleted=True, files_owner=owner)
            writes = _stage_revision(pipe, kind, old, tombstone)
            for left in old.remains():
                writes |= _stage_revision(pipe, type(left), None, replace(left, revision=1))
            return writes | self._stage_audit(pipe, [(old, None)])

        users = (Job, Sweep, Dataset, Endpoint, Inbox)
        self._transact(kind, id, stage, [self._index(user, f"using:{id}") for user in users])

    def erase(self, record: Record) -> None:
        """Remove a record and leave no tombstone. An old copy of Redis may bring it back, so nothing may read it."""
        self._storage.delete(f"{RECORDS}{record.noun}/{record.id}/")
        with self._redis.pipeline() as pipe:
            for key in memberships(record):
                pipe.zrem(key, record.id)
            pipe.delete(record_key(type(record), record.id))
            pipe.execute()

    def flush(self) -> None:
        """Write to the bucket every change that so far is only in Redis."""
        fields = self._trust.read("HGETALL", UNMIRRORED)
        self._bucket_identity.check()
        owed = dict(zip(fields[::2], fields[1::2], strict=True))
        # Jobs last, so that the bucket never has one that names a record which it lacks.
        keys = sorted(owed, key=lambda key: (key.startswith(f"{RECORDS}job/".encode()), key))
        self._mirror({key.decode(): owed[key] for key in keys})

    def _change(
        self,
        kind: type[R],
        id: str,
        change: Callable[[R | None], R | None],
        also: TransactionHook[R] | None,
        creating: Callable[[Any, R], Sequence[Record]] | None = None,
        watched: Sequence[str] = (),
    ) -> R | None:
        outcome: list[R | None] = []

        def stage(pipe: Pipeline, old: R | None) -> dict[str, bytes]:
            new = change(old)
            writes: dict[str, bytes] = {}
            if new and new is not old:
                new = self._revised(old, new)
                pairs = [self._with_stored(pipe, other) for other in (creating(old, new) if creating else ())]
                pairs.append((old, new))
                self._require_inputs(pipe, pairs)
                pipe.multi()
                for before, after in pairs:
                    writes |= _stage_revision(pipe, type(after), before, after)
                    if isinstance(after, Job):
                        announce_status(pipe, cast(Job | None, before), after)
                writes |= self._stage_audit(pipe, pairs)
                if also:
                    also(pipe, old, new)
            outcome.append(new)
            return writes

        self._transact(kind, id, stage, watched)
        return outcome[-1]

    def _revised(self, old: Record | None, new: R) -> R:
        if old:
            return replace(new, revision=old.revision + 1)
        return replace(new, revision=1, created_by=self._actor.name if self._actor else new.created_by)

    def _with_stored(self, pipe: Pipeline, companion: Record) -> tuple[Record | None, Record]:
        """Return the stored record that a companion is a changed copy of, if any, and the companion's next revision."""
        old = None
        if companion.revision:
            pipe.watch(record_key(type(companion), companion.id))
            if not (old := self.find(type(companion), companion.id)) or old.revision != companion.revision:
                raise WatchError
        return old, self._revised(old, companion)

    def _require_inputs(self, pipe: Pipeline, pairs: Sequence[tuple[Record | None, Record]]) -> None:
        """Raise `Invalid` if a record begins to need one that has been deleted, and watch those that have not."""
        for id in {id for old, new in pairs for id in new.inputs - (old.inputs if old else set())}:
            if of := _kind_of(id):
                pipe.watch(record_key(of, id))
                if self.was_deleted(of, id):
                    raise Invalid(f"unknown_{of.noun}", f"{of.noun}: {id} has just been deleted.", field=of.noun)

    def _stage_audit(self, pipe: Pipeline, revisions: Sequence[Revision]) -> dict[str, bytes]:
        if not self._actor:
            return {}
        used = {id for old, new in revisions if (record := new or old) for id in record.inputs if _kind_of(id)}
        entry = audit_entry(self._actor, revisions, sorted(used))
        return _stage_revision(pipe, AuditEntry, None, self._revised(None, entry))

    def _transact(
        self,
        kind: type[R],
        id: str,
        stage: Callable[[Pipeline, R | None], dict[str, bytes]],
        watched: Sequence[str] = (),
    ) -> None:
        self._bucket_identity.check()
        key = record_key(kind, id)
        while True:
            with self._redis.pipeline() as pipe:
                try:
                    pipe.watch(key, TRUSTED, *watched)
                    writes = stage(pipe, self._decode(kind, self._trust.read("GET", key)))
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
            noun, id, revision = parse_mirror_key(key)
            pipe = self._redis.pipeline(transaction=False)
            pipe.hdel(UNMIRRORED, key)
            pipe.get(record_key(RECORD_TYPES[noun], id))
            _, held = pipe.execute()
            if held is None or codec.header(held).revision < revision:
                self._trust.withdraw()  # Redis has lost it meanwhile, and a restore may have come too early for it

    def _walk(self, kind: type[R], index: str, after: str | None, step: int, *, newest_first: bool) -> Iterator[R]:
        first, last = ("+", "-") if newest_first else ("-", "+")
        command = "ZREVRANGEBYLEX" if newest_first else "ZRANGEBYLEX"
        while True:
            start = f"({after}" if after else first
            ids = self._trust.read(command, self._index(kind, index), start, last, "LIMIT", 0, step)
            yield from self.find_all(kind, [id.decode() for id in ids])
            if len(ids) < step:
                return
            after = ids[-1].decode()

    def _index(self, kind: type[Record], index: str) -> str:
        return index_key(kind, self._project, index)

    def _decode(self, kind: type[R], body: bytes | None) -> R | None:
        record = codec.decode(kind, body)
        return record if record and self._project in (None, record.project) else None

    def _bodies(self, keys: Sequence[str], *other_keys: str) -> list[bytes | None]:
        """Return the values of records' keys, and then of any others. A record that seems absent is checked."""
        found: Any = self._redis.mget(TRUSTED, *keys, *other_keys)
        if found[0] is None:
            raise self._trust.refusal()
        bodies = [body or self._trust.read("GET", key) for key, body in zip(keys, found[1:], strict=False)]
        return [*bodies, *found[1 + len(keys) :]]


def _stage_revision(pipe: Pipeline, kind: type[Record], old: Record | None, new: Record | Header) -> dict[str, bytes]:
    body = codec.encode(new)
    key = mirror_key(kind.noun, new.id, new.revision)
    stage_body(pipe, kind, old, new, body)
    pipe.hset(UNMIRRORED, key, body)
    return {key: body}


def _kind_of(id: str) -> type[Record] | None:
    return next((kind for kind in RECORD_TYPES.values() if id.startswith(f"{kind.id_prefix}_")), None)


def _required(kind: type[R], id: str, record: R | None) -> R:
    if record is None:
        raise NotFound(f"There is no {kind.noun} {id!r}.")
    return record
