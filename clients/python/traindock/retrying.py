"""The one policy by which the client tries again. A caller says only how patient it is, and with which errors."""

from collections.abc import Callable, Generator, Iterator
from time import sleep
from typing import TypeVar

import httpx
import tenacity

from .errors import ConnectionFailed, Unavailable

T = TypeVar("T")

# What may pass with time.
TRANSIENT = (ConnectionFailed, Unavailable)
# Long enough for the service to be restarted.
OUTAGE_SECONDS = 180.0

# A pause doubles from 0.25 to 5 seconds, less a random share of up to half.
_BACKOFF = tenacity.wait_exponential(0.125, max=2.5) + tenacity.wait_random_exponential(0.125, max=2.5)
_LONGEST_RETRY_AFTER = 30  # seconds, unless the caller is more patient


def retrying(
    *,
    times: int = 0,
    seconds: float = 0,
    when: Callable[[BaseException], bool] = lambda error: isinstance(error, TRANSIENT),
) -> tenacity.Retrying:
    """Return a caller that repeats a function until it has been repeated `times` times and has failed for `seconds`.

    It then raises the last error. Each pause is a backoff with jitter, on top of any Retry-After.
    """

    def choose_pause(state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
        return _BACKOFF(state) + min(asked, max(seconds, _LONGEST_RETRY_AFTER))

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(when),
        stop=tenacity.stop_after_attempt(times + 1) & tenacity.stop_after_delay(seconds),
        wait=choose_pause,
        after=_start_clock,
        sleep=sleep,
        reraise=True,
    )


def reconnecting(connect: Callable[[], Generator[T, None, None]], retry: tenacity.Retrying) -> Iterator[T]:
    """Yield a stream's items, and `connect` again when it breaks. Each item that arrives renews the patience."""
    stream = connect()

    def advance() -> T | None:
        nonlocal stream
        try:
            return next(stream, None)
        except TRANSIENT:
            stream = connect()  # which sends nothing until it is advanced
            raise

    try:
        while (item := retry(advance)) is not None:
            yield item
    finally:
        stream.close()


def read_retry_after(response: httpx.Response) -> int:
    """Return the seconds that an answer asks the client to wait, or 0."""
    asked = response.headers.get("Retry-After", "")
    return int(asked) if asked.isdecimal() else 0


def _start_clock(state: tenacity.RetryCallState) -> None:
    """Time an outage from the first failure. tenacity would count the first try, which for an upload may be long."""
    if state.attempt_number == 1 and state.outcome_timestamp:
        state.start_time = state.outcome_timestamp
