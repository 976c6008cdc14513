import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from .errors import WaitTimeout
from .transport import TRANSIENT

T = TypeVar("T")

FINAL = ("succeeded", "failed", "cancelled")

# Long enough for the service to be restarted.
OUTAGE_SECONDS = 180.0


def poll(fetch: Callable[[], T], what: str, timeout: float | None) -> Iterator[T]:
    """Fresh answers, quickly at first and then twice a second, until the caller stops or time runs out."""
    started = answered = time.monotonic()
    while True:
        try:
            answer = fetch()
        except TRANSIENT:
            if time.monotonic() - answered > OUTAGE_SECONDS:
                raise
        else:
            answered = time.monotonic()
            yield answer
        waited = time.monotonic() - started
        if timeout is not None and waited >= timeout:
            raise WaitTimeout(f"{what} has not finished after {timeout:g} seconds.")
        time.sleep(min(0.5, 0.05 + waited / 20))
