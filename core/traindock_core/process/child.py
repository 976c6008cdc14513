"""Spawn one child process and talk to it through pipes. `supervision` watches it, and `child_main` runs in it."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgspec

from ..entities import Failure
from ..errors import OUT_OF_MEMORY
from ..settings import GB, Settings
from .handlers import Handler
from .memory_guard import MemoryGuard
from .messages import Died, Ending, Printed, Report
from .wire import FORK_ENDED_LINE, STOP_LINE, decode_message, encode_message, is_ending

_MAX_LINE_BYTES = 4000
_EXIT_SECONDS = 10  # a program that the child started may keep its pipes open

# Ctrl-C is for the parent, which decides what becomes of the work.
_OUT_OF_CTRL_C_REACH: dict[str, Any]
if sys.platform == "win32":
    _OUT_OF_CTRL_C_REACH = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OUT_OF_CTRL_C_REACH = {"start_new_session": True}


class Child:
    """A child is a process that imports its modules at once, and then waits for an order.

    One that `forks` runs each order in a fork of itself, and takes another order after an ending.
    """

    def __init__(self, handler: Handler[Any], settings: Settings, preload: Sequence[str], forks: bool) -> None:
        self.is_busy = False  # from an order until its ending has been received
        self.has_forked_again = False  # since the last order
        modules = handler.path.partition(":")[0], *preload
        self._process = subprocess.Popen(
            # -P keeps the current folder, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", "traindock_core.process.child_main", "fork" if forks else "once", *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**handler.env_defaults, **os.environ, **settings.as_env(), "PYTHONIOENCODING": "utf-8"},
            **_OUT_OF_CTRL_C_REACH,
        )
        self._guard = MemoryGuard(self._process)
        self._oom_kills = _oom_kills()
        self._messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._output_read = threading.Semaphore(0)  # released when a fork or the whole process has exited
        _start_reader(self._read_output, self._process.stderr)
        self._reader = _start_reader(self._read_messages, self._process.stdout)

    @property
    def alive(self) -> bool:
        """Return whether the process is still running."""
        return self._process.poll() is None

    def send(self, handler: Handler[Any], order: object) -> None:
        """Send the child an order as one line of JSON. A handler that is already at work reads it by itself."""
        if not self.is_busy:
            self.is_busy, self.has_forked_again = True, False
            self._write(handler.path.encode() + b"\n")
        self._oom_kills = _oom_kills()
        self._write(msgspec.json.encode(order) + b"\n")

    def ask_to_stop(self) -> None:
        """Ask the handler to stop at its next safe point."""
        self._write(STOP_LINE)

    def _write(self, line: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):  # a dead child is reported by `receive`
            self._process.stdin.write(line)
            self._process.stdin.flush()

    def receive(self, returns: type[Any], timeout: float) -> Report | Ending[Any] | None:
        """Return the next message, or None if there is none in time. `returns` is the type of the handler's result."""
        try:
            return decode_message(self._messages.get(timeout=timeout), returns)
        except queue.Empty:
            return None

    def kill(self) -> None:
        """Kill the process, and wait for it and its fork to exit."""
        self._process.kill()
        self._process.wait()
        self._reader.join(_EXIT_SECONDS)
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _read_output(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(_MAX_LINE_BYTES):
                if text := line.removesuffix(FORK_ENDED_LINE):
                    self._messages.put(encode_message(Printed(text.decode(errors="replace").rstrip())))
                if text != line:
                    self.has_forked_again = True
                    self._output_read.release()
        self._output_read.release(2)  # for an ending, and for the death after it

    def _read_messages(self, stream: IO[bytes]) -> None:
        with stream:
            for line in stream:
                if line.endswith(b"\n"):  # a killed child can leave half a line
                    self._pass_on(line)
        status = self._process.wait()
        if limit := self._guard.reached:
            failure = Failure(OUT_OF_MEMORY, f"Memory ran out, at the container's limit of {limit.size / GB:.1f} GB.")
        else:
            failure = _describe_death(status, _oom_kills() > self._oom_kills)
        self._pass_on(encode_message(Died(failure)))

    def _pass_on(self, line: bytes) -> None:
        if is_ending(line):  # it comes once the device is free, and after a traceback that explains it
            self._output_read.acquire(timeout=_EXIT_SECONDS)
        self._messages.put(line)


def _start_reader(read: Callable[[Any], None], stream: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=read, args=(stream,), daemon=True)
    thread.start()
    return thread


def _oom_kills() -> int:
    """Return how many processes Linux has killed for memory, on the whole host or in any control group."""
    with suppress(OSError):
        if count := re.search(r"^oom_kill (\d+)", Path("/proc/vmstat").read_text(), re.MULTILINE):
            return int(count[1])
    return 0


def _describe_death(status: int, memory_ran_out: bool) -> Failure:
    if status >= 0:
        return Failure("process_died", f"The process ended with status {status} and no result.")
    name = next((one.name for one in signal.Signals if one == -status), f"signal {-status}")
    if name == "SIGKILL" and memory_ran_out:
        return Failure(OUT_OF_MEMORY, "The system killed the process, as memory had run out.")
    return Failure("process_died", f"The process was killed by {name}.")
