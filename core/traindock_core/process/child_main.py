"""Run a handler in a child process: `python -m traindock_core.process.child_main fork|once MODULE...`.

The parent sends the handler's path, and then its order. The handler takes that order, a dataclass named by its first
annotation, and a `Send`. Messages go out as JSON lines on what was standard output; whatever is printed goes to
standard error, which is the log.
"""

import gc
import importlib
import logging
import os
import pkgutil
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO, get_type_hints

from ..entities import Failure
from ..errors import DISK_FULL, OUT_OF_MEMORY, Stopped, TraindockError, Unavailable, is_disk_full
from ..settings import Settings
from ..store.codec import decode_as
from .forking import REPORTED, fork_for_each_order
from .inbox import ORDERS, STOP
from .logs import redacted
from .messages import Ending, Failed, Finished, Outage, Report, StoppedEarly
from .wire import STOP_LINE, encode_message


def main(mode: str, *modules: str) -> None:
    """Import the modules, run a handler on the first order, report its ending, and exit."""
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, loading a DLL that looks at standard input hangs for as long as a thread is reading it.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("traindock_jobs").setLevel(logging.INFO)
    # systemd and its like signal every process of a service. The parent will pass the request on.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    lock = threading.Lock()

    def send(message: Report | Ending[Any]) -> None:
        with lock:
            channel.write(encode_message(message))
            channel.flush()

    listener = threading.Thread(target=_listen, args=(incoming,), daemon=True)
    if mode == "once":
        listener.start()
    try:
        gc.disable()  # imports make many objects, and nearly all of them stay
        for module in modules:
            importlib.import_module(module)
        gc.freeze()
        gc.enable()
        if mode == "fork":
            fork_for_each_order()
            listener.start()  # not sooner, as a fork has only the thread that made it
        function = pkgutil.resolve_name(ORDERS.get().decode().strip())
        order_type = next(iter(get_type_hints(function).values()))
        send(Finished(function(decode_as(order_type, ORDERS.get()), send)))
    except Stopped:
        send(StoppedEarly())
    except Exception as error:
        is_outage = isinstance(error, Unavailable) and error.code != DISK_FULL
        send((Outage if is_outage else Failed)(_failure(error)))
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(REPORTED)  # tearing torch down takes a second, during which the device would stay taken


def _listen(incoming: BinaryIO) -> None:
    for line in incoming:
        if line == STOP_LINE:
            STOP.set()
        else:
            STOP.clear()  # it may have come too late for the fork before this one
            ORDERS.put(line)
    os._exit(1)  # the pipe closes when the parent dies, on every OS


def _failure(error: Exception) -> Failure:
    if isinstance(error, TraindockError):
        return Failure(error.code, error.message)
    traceback.print_exception(error)
    if is_disk_full(error):
        return Failure(DISK_FULL, f"The disk that holds {Settings.from_env().data_dir} is full.")
    if isinstance(error, MemoryError):
        return Failure(OUT_OF_MEMORY, "The process ran out of memory.")
    return Failure("internal_error", redacted(f"{type(error).__name__}: {error}")[:2000])


if __name__ == "__main__":
    main(*sys.argv[1:])
