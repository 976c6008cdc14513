"""Work for a child that goes wrong at once, where a real job would need many seconds to."""

import os
import time

from traindock_core.child_main import Send
from traindock_core.errors import Stopped
from traindock_core.orders import JobOrder


def hang(order: JobOrder, send: Send) -> None:
    time.sleep(3600)


def crash(order: JobOrder, send: Send) -> None:
    os._exit(9)


def fall_back(order: JobOrder, send: Send) -> None:
    for _ in range(2):
        print("The operator 'aten::sgn' is not supported on the MPS backend and will fall back to run on the CPU.")
    raise Stopped
