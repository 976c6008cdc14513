"""Work that shows which process a child runs it in."""

import os
import signal
import time

from traindock_core.process.inbox import STOP
from traindock_core.process.messages import Printed, Send

_orders: list[str] = []
# As a library would that starts its driver when it is imported.
_device = os.open(os.environ["OPENED_BY_IMPORT"], os.O_RDONLY) if "OPENED_BY_IMPORT" in os.environ else None


def run(order: str, send: Send) -> tuple[int, int, bool]:
    """Return this process's id, how many orders it has seen, and whether it was asked to stop."""
    _orders.append(order)
    print(order, end="")
    if order == "crash":
        os.kill(os.getpid(), signal.SIGUSR1)
    if order == "hang":
        send(Printed(str(os.getpid())))
        time.sleep(3600)
    return os.getpid(), len(_orders), STOP.is_set()
