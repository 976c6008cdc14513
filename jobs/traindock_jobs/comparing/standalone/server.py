"""Run the calls of a `RemoteModule`, and time each one: `python -m standalone.server MODULE`."""

import importlib
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from typing import IO, Any

from .wire import send


def main(module: str) -> None:
    """Answer each call with a kind of answer, its value, and the seconds that the call took."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading a DLL hangs while a thread reads standard input
    os.dup2(2, 1)  # libraries print
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    objects: list[object] = []
    while True:
        owner, name, arguments = calls.get()
        try:
            function = getattr(importlib.import_module(module) if owner is None else objects[owner], name)
            started = time.perf_counter()
            kind, value = "value", function(*arguments)
            seconds = time.perf_counter() - started
            if isinstance(function, type):
                objects.append(value)
                kind, value = "object", len(objects) - 1
        except Exception as error:
            traceback.print_exc()
            kind, value, seconds = "error", (type(error).__name__, str(error)), 0
        send(outgoing, (kind, value, seconds))


def _listen(incoming: IO[bytes], calls: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            calls.put(pickle.load(incoming))
    finally:
        os._exit(0)  # the pipe closes when the caller ends, and the device must be freed even if a call hangs


if __name__ == "__main__":
    main(sys.argv[1])
