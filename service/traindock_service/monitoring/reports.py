"""Keep the latest feedback of an endpoint in Redis. That of public keys lies apart, so it can push out no other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from redis import Redis

from .traffic import KEPT_SECONDS, Traffic

_MOST = 2000  # of each kind. Those of the oldest predictions go first


@dataclass(frozen=True, kw_only=True)
class Report:
    """A report is an app's word on one prediction's true labels."""

    prediction: str  # first, so that the stored reports sort by it
    labels: tuple[str, ...]
    is_right: bool
    is_random: bool  # whether the app chose the prediction without regard to its answer
    by: str | None  # the key's name, or None for a predict-only key


class Reports:
    """One endpoint's reports, with one of each kind for a prediction."""

    def __init__(self, redis: Redis, endpoint_id: str) -> None:
        self._redis: Any = redis
        self._trusted, self._public = (Traffic(redis, endpoint_id).key("reports", one) for one in ("trusted", "public"))

    def put(self, report: Report) -> bool:
        """Store a report in place of its prediction's earlier one. Return whether there was none."""
        key, text = self._trusted if report.by else self._public, msgspec.json.encode(report)
        start = text[: text.index(b",")]
        pipe = self._redis.pipeline().zremrangebylex(key, b"[" + start, b"[" + start + b"\xff").zadd(key, {text: 0})
        replaced, *_ = pipe.zremrangebyrank(key, 0, -_MOST - 1).expire(key, KEPT_SECONDS).execute()
        return not replaced

    def trusted(self) -> list[Report]:
        """Return those of keys that may label, in the order of their predictions."""
        return self._read(self._trusted)

    def public(self) -> list[Report]:
        """Return those of predict-only keys, in the order of their predictions."""
        return self._read(self._public)

    def add_back(self, pipe: Any, reports: Sequence[Report]) -> None:
        """Queue the command that stores some trusted reports again, unless a prediction has a newer one."""
        newer = {one.prediction for one in self.trusted()}
        if lost := {msgspec.json.encode(one): 0 for one in reports if one.prediction not in newer}:
            pipe.zadd(self._trusted, lost).expire(self._trusted, KEPT_SECONDS)

    def _read(self, key: str) -> list[Report]:
        return [msgspec.json.decode(one, type=Report) for one in self._redis.zrange(key, 0, -1)]
