"""Read the queue of all projects. No call here takes longer when more jobs are waiting."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from redis import Redis

from ..entities import Job
from ..entities.jobs import WAITING_FOR
from ..entities.lanes import PREFIX, Lane
from .layout import RANKINGS, ranking_key
from .records import Records
from .trust import Trust

# Counts each ranking, and forgets the empty ones. That may fail, as a Redis that refuses writes can still be read.
_SIZES = """
local sizes = {}
for _, key in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  local size = redis.call('ZCARD', key)
  if size == 0 then redis.pcall('SREM', KEYS[1], key) else table.insert(sizes, {key, size}) end
end
return sizes
"""
_MOST_AT_ONCE = 256


class JobQueue:
    """The queue is the rankings that queued jobs are in. `Records` keeps those true as jobs change."""

    def __init__(self, redis: Redis, trust: Trust, records: Records) -> None:
        self._redis, self._trust, self._records = redis, trust, records
        self._sizes = redis.register_script(_SIZES)
        self._projects: dict[str, str] = {}

    def lanes(self) -> list[tuple[Lane, int]]:
        """Return each lane that has jobs, with their number."""
        self._trust.require()
        sizes: Any = self._sizes([RANKINGS])
        named = sorted((key.decode().removeprefix(ranking_key(Job, "")), size) for key, size in sizes)
        return [(Lane.named(name), size) for name, size in named if name.startswith(PREFIX)]

    def front(self, lane: Lane, count: int) -> list[tuple[int, str]]:
        """Return a lane's first jobs, each as its negated priority and its id. Such pairs sort in the queue's order."""
        found = self._trust.read("ZRANGE", ranking_key(Job, lane.name), 0, count - 1, "WITHSCORES")
        return [(int(score), id.decode()) for id, score in zip(found[::2], found[1::2], strict=True)]

    def pages(self, lane: Lane) -> Iterator[list[str]]:
        """Yield the ids of a lane's jobs in order, a few at first and then more at a time."""
        seen, count = set[str](), 4
        # Each read begins at the front, as an offset would skip jobs once those before them have started.
        while ids := [id for _, id in self.front(lane, count) if id not in seen]:
            yield ids
            seen.update(ids)
            count *= 2

    def jobs(self, ids: Sequence[str]) -> list[Job]:
        """Return those of some jobs that are still queued."""
        return [job for job in self._records.find_all(Job, ids) if job.status == "queued"]

    def count(self, lane: Lane, least_priority: int) -> int:
        """Return how many of a lane's jobs have at least this priority."""
        return int(self._trust.read("ZCOUNT", ranking_key(Job, lane.name), "-inf", -least_priority))

    def sample(self, lane: Lane, count: int, most: int) -> list[tuple[Job, float]]:
        """Return up to `most` jobs, evenly spaced over a lane's first `count`, each with how many it stands for."""
        taken = min(count, most)
        pipe = self._redis.pipeline(transaction=False)
        for place in (int((number + 0.5) * count / taken) for number in range(taken)):
            pipe.zrange(ranking_key(Job, lane.name), place, place)
        return [(job, count / taken) for job in self.jobs([id.decode() for ids in pipe.execute() for id in ids])]

    def waiting_since(self, device: str) -> float | None:
        """Return the time since which the longest-waiting job that asks for a device has been queued."""
        found = self._trust.read("ZRANGE", ranking_key(Job, WAITING_FOR + device), 0, 0, "WITHSCORES")
        return float(found[1]) if found else None

    def due(self, ranking: str, time: float) -> list[Job]:
        """Return the first few hundred jobs of a ranking whose scores are times, up to this time."""
        ids = self._trust.read("ZRANGEBYSCORE", ranking_key(Job, ranking), "-inf", str(time), "LIMIT", 0, _MOST_AT_ONCE)
        return self._records.find_all(Job, [id.decode() for id in ids])

    def projects_of(self, ids: Collection[str]) -> dict[str, str]:
        """Return the project of each job that a worker holds. The last answer is kept, as most jobs stay the same."""
        earlier = self._projects
        known = {id: earlier[id] for id in ids if id in earlier}
        self._projects = known | {job.id: job.project for job in self._records.find_all(Job, [*{*ids} - known.keys()])}
        return self._projects
