"""Limits on request rate and open streams. Each API process counts its own."""

import threading
import time
from collections.abc import Callable

from traindock_core.errors import TooMany
from traindock_core.settings import Settings

_BURST_SECONDS = 5


class Throttle:
    def __init__(self, settings: Settings) -> None:
        self._rate = settings.requests_per_second
        self._most_streams = settings.max_streams
        self._streams = threading.BoundedSemaphore(settings.max_streams)
        self._spent_until: dict[str, float] = {}
        self._lock = threading.Lock()

    def admit(self, key: str) -> None:
        """Each request spends a share of the key's coming seconds, and it may spend only a few ahead."""
        now = time.monotonic()
        with self._lock:
            spent_until = max(now, self._spent_until.get(key, now))
            if spent_until - now >= _BURST_SECONDS:
                message = f"This key is over {self._rate:g} requests a second, which is TRAINDOCK_REQUESTS_PER_SECOND."
                raise TooMany("rate_limited", message)
            self._spent_until[key] = spent_until + 1 / self._rate

    def open_stream(self) -> Callable[[], None]:
        """Returns what closes it. Each stream holds a thread, and some must be left for other requests."""
        if not self._streams.acquire(blocking=False):
            message = (
                f"{self._most_streams} event streams are open, which is TRAINDOCK_MAX_STREAMS. Poll the events instead."
            )
            raise TooMany("too_many_streams", message)
        return self._streams.release
