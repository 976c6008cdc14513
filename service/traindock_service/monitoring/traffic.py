"""Keep an endpoint's counts and its latest predictions in Redis, where all API processes add to the same ones."""

import bisect
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from redis import Redis, RedisError

from traindock_core.entities import Endpoint
from traindock_core.entities.predictions import Classification

from .prediction_ids import PredictionId

WINDOW = 200  # of the latest predictions
LATENCY_BOUNDS_MS = (2, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 250, 500, 1000, 2500, 5000, 10_000)
PERIODS = {"hour": (3600, 7 * 24), "day": (86_400, 400)}  # the seconds of one, and how many are kept
KEPT_SECONDS = 400 * 86_400  # after its last change, of what belongs to no period
CHANGED = "td:health:changed"  # the endpoints with predictions that the keeper has not looked at
CONFIDENCE_UNITS = 10_000
_LONGEST_WAIT_SECONDS = 900  # a photo that has waited longer is taken to have gone with its process

Counts = dict[str, int]

# KEYS: some hashes of counts. ARGV: the source, the amounts, and the seconds to keep each hash.
_ADD = """
local amounts = cjson.decode(ARGV[2])
for at, key in ipairs(KEYS) do
  local is_full = redis.call('HLEN', key) >= 600
  for name, amount in pairs(amounts) do
    local field = ARGV[1] .. ' ' .. name
    local others = ({['class '] = ' other_classes', ['boxes '] = ' other_boxes'})[string.sub(name, 1, 6)]
    if is_full and others and redis.call('HEXISTS', key, field) == 0 then
      field = ARGV[1] .. others
    end
    redis.call('HINCRBY', key, field, amount)
  end
  redis.call('EXPIRE', key, ARGV[2 + at])
end
"""


@dataclass(frozen=True)
class Observed:
    """What is kept of one of the latest predictions."""

    id: str
    labels: tuple[str, ...]
    signature: bytes


class Traffic:
    """One endpoint's traffic. A *source* of answers is a live model's id, or what `shadow_source` gives."""

    def __init__(self, redis: Redis, endpoint_id: str) -> None:
        self._redis: Any = redis
        self._id = endpoint_id

    def key(self, *parts: object) -> str:
        """Return the name of one of the endpoint's keys. All of them go when it is deleted."""
        return ":".join(("td:health", self._id, *map(str, parts)))

    def count(self, source: str, amounts: Mapping[str, int], observed: Observed | None = None) -> None:
        """Add to the counts of this hour, this day and all time. If Redis refuses, they are lost, and no request is."""
        now = int(time.time())
        kept = {self.key(name, now - now % length): length * count for name, (length, count) in PERIODS.items()}
        kept[self.key("total", source)] = KEPT_SECONDS
        pipe = self._redis.pipeline(transaction=False)
        texts = {name: str(amount) for name, amount in amounts.items() if amount}  # Lua would round a large number
        pipe.eval(_ADD, len(kept), *kept, source, msgspec.json.encode(texts), *kept.values())
        if observed:
            recent = self.key("recent")
            pipe.rpush(recent, msgspec.msgpack.encode(observed)).ltrim(recent, -WINDOW, -1).expire(recent, KEPT_SECONDS)
            pipe.sadd(CHANGED, self._id)
        with suppress(RedisError):
            pipe.execute()

    def note_waiting(self, source: str, prediction: str, *, is_waiting: bool) -> None:
        """Note that a shadow has yet to answer a prediction's photo, or no longer has to. Redis may refuse."""
        key, now, pipe = self.key("waiting", source), time.time(), self._redis.pipeline(transaction=False)
        pipe.zadd(key, {prediction: now}) if is_waiting else pipe.zrem(key, prediction)
        with suppress(RedisError):
            pipe.zremrangebyscore(key, 0, now - _LONGEST_WAIT_SECONDS).expire(key, _LONGEST_WAIT_SECONDS).execute()

    def waiting(self, source: str) -> int:
        """Return how many photos a shadow has yet to answer, in all API processes."""
        return int(self._redis.zcount(self.key("waiting", source), time.time() - _LONGEST_WAIT_SECONDS, "+inf"))

    def recent(self, model: str) -> list[Observed]:
        """Return the latest predictions since this model went live, the oldest first."""
        found = (msgspec.msgpack.decode(one, type=Observed) for one in self._redis.lrange(self.key("recent"), 0, -1))
        return [one for one in found if PredictionId(one.id).is_of(model)]

    def total(self, source: str) -> Counts:
        """Return one source's counts of all time."""
        return _by_source(self._redis.hgetall(self.key("total", source)))[source]

    def periods(self, name: str, count: int) -> dict[int, dict[str, Counts]]:
        """Return the counts of the last hours or days by their starts, the oldest first, and then by source."""
        starts = _starts(name)[-count:]
        stored = self._read([f"{name}:{start}" for start in starts])
        return {start: _by_source(own) for start, own in zip(starts, stored, strict=True) if own}

    def dump(self, sources: Sequence[str]) -> dict[str, Counts]:
        """Return the counts of all periods, and the totals of some sources, by the ends of their keys."""
        names = [f"{name}:{start}" for name in PERIODS for start in _starts(name)] + [f"total:{one}" for one in sources]
        found = zip(names, self._read(names), strict=True)
        return {name: {field.decode(): int(value) for field, value in own.items()} for name, own in found if own}

    def add_dump(self, pipe: Any, dump: Mapping[str, Counts]) -> None:
        """Queue the commands that add back what `dump` returned."""
        for name, counts in dump.items():
            for field, amount in counts.items():
                pipe.hincrby(self.key(name), field, amount)
            period, _, start = name.partition(":")
            length, count = PERIODS.get(period, (KEPT_SECONDS, 1))
            pipe.expireat(self.key(name), int(start if period in PERIODS else time.time()) + length * count)

    def forget(self) -> None:
        """Delete all of the endpoint's keys."""
        if keys := list(self._redis.scan_iter(self.key("*"), count=5000)):
            self._redis.delete(*keys)

    def _read(self, names: Sequence[str]) -> list[dict[bytes, bytes]]:
        pipe = self._redis.pipeline(transaction=False)
        for name in names:
            pipe.hgetall(self.key(name))
        return list(pipe.execute())


def shadow_source(shadow: str, live: str) -> str:
    """Return the name under which a shadow's answers are counted, while one model is live."""
    return f"{shadow}/{live}"


def sources_of(endpoint: Endpoint) -> list[str]:
    """Return the live model, the one before it and the shadow."""
    shadow = endpoint.shadow and shadow_source(endpoint.shadow, endpoint.model)
    return [one for one in (endpoint.model, endpoint.previous, shadow) if one]


def amounts_of(answer: Classification, seconds: float) -> Counts:
    """Return what one answer adds to the counts."""
    return {
        "predictions": 1,
        "microseconds": round(1e6 * seconds),
        f"latency {bisect.bisect_left(LATENCY_BOUNDS_MS, 1000 * seconds)}": 1,
        "confidence": round(CONFIDENCE_UNITS * answer.confidence),
        "judged": int(answer.unknown is not None),
        "unknown": int(bool(answer.unknown)),
        **{f"class {label}": 1 for label in answer.chosen},
        "detections": int(answer.counts is not None),
        **{f"boxes {label}": count for label, count in (answer.counts or {}).items() if count},
    }


def parts_of(counts: Counts, kind: str) -> Counts:
    """Return the counts of one kind, such as each class's or each error's, the largest first."""
    found = ((name.removeprefix(f"{kind} "), count) for name, count in counts.items() if name.startswith(f"{kind} "))
    return dict(sorted(found, key=lambda pair: (-pair[1], pair[0])))


def _starts(name: str) -> list[int]:
    (length, count), now = PERIODS[name], int(time.time())
    return [now - now % length - length * back for back in reversed(range(count))]


def _by_source(stored: Mapping[bytes, bytes]) -> defaultdict[str, Counts]:
    found: defaultdict[str, Counts] = defaultdict(dict)
    for field, value in stored.items():
        source, _, name = field.decode().partition(" ")
        found[source][name] = int(value)
    return found
