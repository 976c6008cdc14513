"""Name the keys under which records and their indexes lie, in Redis and in the bucket."""

from redis.client import Pipeline

from ..entities import Record
from .codec import Header
from .storage.ownership import RECORDS

UNMIRRORED = "td:unmirrored"  # bucket key -> body
UNPURGED = "td:unpurged"  # NOUN/ID of deleted records whose files remain
RANKINGS = "td:rankings"  # the keys of all rankings that have members, and perhaps of some that had
_RANKING = "td:ranking:"


def record_key(kind: type[Record], id: str) -> str:
    """Return the Redis key of a record."""
    return f"td:{kind.noun}:{id}"


def index_key(kind: type[Record], project: str | None, index: str) -> str:
    """Return the Redis key of an index. Each is kept for its project, and for all projects together."""
    return f"td:index:{kind.noun}:{project or '*'}:{index}"


def ranking_key(kind: type[Record], ranking: str) -> str:
    """Return the Redis key of a ranking."""
    return f"{_RANKING}{kind.noun}:{ranking}"


def is_ranking(key: str) -> bool:
    """Return whether a Redis key is a ranking's."""
    return key.startswith(_RANKING)


def mirror_key(noun: str, id: str, revision: int) -> str:
    """Return where a revision lies in the bucket."""
    return f"{RECORDS}{noun}/{id}/{revision:08}.json"


def parse_mirror_key(key: str) -> tuple[str, str, int]:
    """Return the noun, id and revision that `mirror_key` was given."""
    _, noun, id, name = key.split("/")
    return noun, id, int(name.removesuffix(".json"))


def memberships(record: Record | Header | None) -> dict[str, float]:
    """Return the Redis key of each index and ranking that a record is in, with its score there."""
    if not isinstance(record, Record):
        return {}
    kind = type(record)
    indexes = {index_key(kind, project, index): 0.0 for index in record.indexes() for project in (record.project, None)}
    return indexes | {ranking_key(kind, name): score for name, score in record.rankings().items()}


def stage_body(pipe: Pipeline, kind: type[Record], old: Record | None, new: Record | Header, body: bytes) -> None:
    """Queue the commands that put a record or a tombstone in Redis, and keep its indexes and rankings true."""
    before, after = memberships(old), memberships(new)
    pipe.set(record_key(kind, new.id), body)
    for key in before.keys() - after.keys():
        pipe.zrem(key, new.id)
    for key, score in after.items() - before.items():
        stage_members(pipe, key, {new.id: score})
    if isinstance(new, Header):
        pipe.sadd(UNPURGED, f"{kind.noun}/{new.id}")


def stage_members(pipe: Pipeline, key: str, scores: dict[str, float]) -> None:
    """Queue the commands that add records to an index or a ranking."""
    pipe.zadd(key, scores)
    if is_ranking(key):
        pipe.sadd(RANKINGS, key)
