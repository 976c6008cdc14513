"""Work for a child that goes wrong at once, where a real job would need many seconds to."""

import os
import time

from traindock_core.child_main import Send


def hang(order: object, send: Send) -> None:
    time.sleep(3600)


def crash(order: object, send: Send) -> None:
    os._exit(9)
