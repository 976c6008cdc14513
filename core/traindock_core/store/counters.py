"""Running totals for Prometheus. They live in Redis alone, and start again from zero if it is emptied."""

from collections import defaultdict
from typing import Any

from redis import Redis

from ..entities import FINAL, Job

_KEY = "td:tallies"


def count(redis: Redis, old: Job, new: Job) -> None:
    """For a change of status."""
    if new.status in FINAL:
        add(redis, "finished", new.status)
    if new.status == "running":
        attempt = new.attempts[-1]
        add(redis, "starts", attempt.device)
        add(redis, "wait_seconds", attempt.device, (attempt.started_at - old.queued_at).total_seconds())
    elif error := new.attempts[-1].error if old.status == "running" else new.error:
        add(redis, "failures", error.code)


def add(redis: Redis, name: str, label: str, amount: float = 1) -> None:
    redis.hincrbyfloat(_KEY, f"{name} {label}", amount)


def read(redis: Redis) -> defaultdict[str, dict[str, float]]:
    """Name -> label -> total."""
    stored: Any = redis.hgetall(_KEY)
    totals: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for field, value in sorted(stored.items()):
        name, _, label = field.decode().partition(" ")
        totals[name][label] = float(value)
    return totals
