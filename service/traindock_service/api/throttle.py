"""Limit each key's requests across all API processes, and each process's open streams."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

from redis import Redis, ResponseError

from traindock_core.errors import TooMany
from traindock_core.settings import Settings

_BURST_SECONDS = 5
_SECONDS_TAKEN_AT_ONCE = 0.05  # of a key's allowance, so that most requests need no round trip to Redis

# Spends some of a key's coming seconds, unless it has spent too far ahead. All processes go by Redis's clock.
_SPEND = f"""
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
local ahead = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now)
if ahead >= {_BURST_SECONDS} then return 0 end
ahead = ahead + ARGV[1]
redis.call('SET', KEYS[1], string.format('%.6f', now + ahead), 'EX', math.ceil(ahead))
return 1
"""


class Throttle:
    """The throttle admits or refuses requests and event streams."""

    def __init__(self, settings: Settings, redis: Redis) -> None:
        self._rate = settings.requests_per_second
        self._most_streams = settings.max_streams
        self._streams = threading.BoundedSemaphore(settings.max_streams)
        self._spend = redis.register_script(_SPEND)
        self._paid_for: Counter[str] = Counter()  # requests, by key
        self._lock = threading.Lock()

    def admit(self, key: str) -> None:
        """Count one request of a key, or raise `TooMany`."""
        with self._lock:
            if self._paid_for[key]:
                self._paid_for[key] -= 1
                return
        requests = math.ceil(self._rate * _SECONDS_TAKEN_AT_ONCE)
        try:
            is_allowed: Any = self._spend([f"td:rate:{key}"], [requests / self._rate])
        except ResponseError:  # Redis is full, and must still serve the requests that make room
            return
        if not is_allowed:
            message = f"This key is over {self._rate:g} requests a second, which is TRAINDOCK_REQUESTS_PER_SECOND."
            raise TooMany("rate_limited", message)
        with self._lock:
            self._paid_for[key] += requests - 1

    def open_stream(self) -> Callable[[], None]:
        """Return what closes it. Each stream holds a thread, and some must be left for other requests."""
        if not self._streams.acquire(blocking=False):
            message = (
                f"{self._most_streams} event streams are open, which is TRAINDOCK_MAX_STREAMS. Poll the events instead."
            )
            raise TooMany("too_many_streams", message)
        return self._streams.release
