"""Provide the error handling and signal handling that the server's and the worker's commands share."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import Annotated

import typer
from redis import RedisError

from .. import __version__
from ..errors import TraindockError
from .logs import log_as_json, redacted


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")]


def run_command(command: Callable[[], object]) -> None:
    """Run a command with JSON logs. A Redis or Traindock error exits with a message, and no traceback."""
    log_as_json()
    try:
        command()
    except RedisError as error:
        sys.exit(f"Error: Redis cannot be used: {redacted(str(error))}")
    except TraindockError as error:
        sys.exit(f"Error: {redacted(error.message)}")


def stop_on_signal() -> threading.Event:
    """Return an event that is set on Ctrl-C or SIGTERM."""
    stopping = threading.Event()

    def handle(*_: object) -> None:
        # In a thread, since the handler may have interrupted a wait that holds the event's lock.
        threading.Thread(target=stopping.set).start()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    if sys.platform == "win32":  # SIGBREAK is the only signal that one process can send another there
        signal.signal(signal.SIGBREAK, handle)
    return stopping
