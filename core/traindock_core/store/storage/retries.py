"""Retry storage calls during an outage, so that finished work is not lost."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from ...errors import DISK_FULL, Unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")

# The wait is limited because the fault may affect only this host, while another host is idle.
PATIENCE_SECONDS = 900


def retry_during_outage(call: Callable[[], T], waiting: Callable[[], None] = lambda: None) -> T:
    """Return the result of `call`, retrying it each second of an outage for up to `PATIENCE_SECONDS`.

    `waiting` is called between tries, and may raise to give up. A full disk raises at once.
    """
    complained, deadline = False, time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return call()
        except Unavailable as error:
            if error.code == DISK_FULL or time.monotonic() > deadline:
                raise
            if not complained:
                log.warning("%s Waiting for it.", error.message)
            complained = True
        waiting()
        time.sleep(1)
