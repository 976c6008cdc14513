import math
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from .errors import WaitTimeout
from .retrying import OUTAGE_SECONDS, retrying

T = TypeVar("T")

FINAL = ("succeeded", "failed", "cancelled")


def poll(fetch: Callable[[], T], what: str, timeout: float | None) -> Iterator[T]:
    """Fresh answers, quickly at first and then twice a second, until the caller stops or time runs out."""
    started = time.monotonic()

    def pause(seconds: float) -> None:
        if (left := math.inf if timeout is None else started + timeout - time.monotonic()) <= 0:
            raise WaitTimeout(f"{what} has not finished after {timeout:g} seconds.")
        time.sleep(min(seconds, left))

    patiently = retrying(seconds=OUTAGE_SECONDS).copy(sleep=pause)
    while True:
        yield patiently(fetch)
        pause(min(0.5, 0.05 + (time.monotonic() - started) / 20))
