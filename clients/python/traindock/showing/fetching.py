"""Ask the service for what a display needs, without holding up the notebook."""

import threading
from collections.abc import Iterable
from typing import TypeVar

from ..errors import TraindockError
from ..transport import ABANDONED

T = TypeVar("T")

PATIENCE_SECONDS = 4.0


def fetch_briefly(items: Iterable[T]) -> tuple[list[T], str | None]:
    """Return the items that arrive in time, and why any others did not."""
    found, abandoned = list[T](), threading.Event()
    failure: str | None = "The service did not answer in time."

    def work() -> None:
        nonlocal failure
        ABANDONED.set(abandoned)
        try:
            for item in items:
                found.append(item)
            failure = None
        except Exception as error:  # whose message may have the service's address, with a password
            failure = f"The request failed ({error.code if isinstance(error, TraindockError) else 'unknown cause'})."

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(PATIENCE_SECONDS)
        cause = failure  # read first, so that None means that all were found
        return found.copy(), cause
    finally:
        abandoned.set()
