"""Keep running totals for Prometheus. They are stored only in Redis, and restart from zero if it is emptied."""

from collections import defaultdict
from typing import Any

from redis import Redis

from ..entities import FINAL, Job

_KEY = "td:tallies"


def count(redis: Redis, old: Job, new: Job) -> None:
    """Update the totals for one change of a job's status."""
    if new.status in FINAL:
        add(redis, "finished", new.status)
    if new.status == "running":
        attempt = new.attempts[-1]
        add(redis, "starts", attempt.device)
        add(redis, "wait_seconds", attempt.device, (attempt.started_at - old.queued_at).total_seconds())
    elif error := new.attempts[-1].error if old.status == "running" else new.error:
        add(redis, "failures", error.code)


def add(redis: Redis, name: str, label: str, amount: float = 1) -> None:
    """Add an amount to the total with this name and label."""
    redis.hincrbyfloat(_KEY, f"{name} {label}", amount)


def read(redis: Redis) -> defaultdict[str, dict[str, float]]:
    """Return all totals, by name and then by label."""
    stored: Any = redis.hgetall(_KEY)
    totals: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for field, value in sorted(stored.items()):
        name, _, label = field.decode().partition(" ")
        totals[name][label] = float(value)
    return totals
