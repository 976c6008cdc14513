"""What the server's and the worker's commands have in common."""

import logging
import signal
import sys
import threading
from collections.abc import Callable

from .errors import TraindockError


def run_command(command: Callable[[], object]) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for package in ("traindock_core", "traindock_service", "traindock_jobs"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        command()
    except TraindockError as error:
        sys.exit(f"Error: {error.message}")


def stop_on_signal() -> threading.Event:
    """An event that Ctrl-C and SIGTERM set."""
    stopping = threading.Event()

    def handle(*_: object) -> None:
        # In a thread, since the handler may have interrupted a wait that holds the event's lock.
        threading.Thread(target=stopping.set).start()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stopping
