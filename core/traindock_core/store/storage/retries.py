"""Waiting a storage outage out, for work that would be a pity to lose."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from ...errors import DISK_FULL, Unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")

# The fault may be this host's alone, and another may be idle.
PATIENCE_SECONDS = 900


def retry_during_outage(call: Callable[[], T], waiting: Callable[[], None] = lambda: None) -> T:
    """`waiting` is called between tries, and may raise to give up. A full disk is not waited for."""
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
