"""The parent's side of work that runs in a spawned process. `child_main` is the other side.

The work is named by dotted path, so the parent never imports it. A child imports it at once and then waits
for its order, so one that is started ahead of need costs a job no start-up time.
"""

import builtins
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from .entities import Failure
from .errors import OUT_OF_MEMORY, TraindockError
from .settings import Settings

T = TypeVar("T")

# Exactly one of these is a child's last message.
RESULT = "result"
FAILED = "failed"  # the work is at fault, and would fail again
OUTAGE = "outage"  # something that it needs is down
STOPPED = "stopped"  # as it was asked to
DIED = "died"
ENDINGS = (RESULT, FAILED, OUTAGE, STOPPED, DIED)

# In a child: set when the parent asks the work to stop at its next good moment.
STOP = threading.Event()
STOP_LINE = b'"stop"\n'
# In a child: the orders after the first, for work that takes many.
ORDERS: queue.SimpleQueue[bytes] = queue.SimpleQueue()

LOG = "log"
# For work that does no large algebra in NumPy: each of OpenBLAS's threads takes its buffers out of a memory limit.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
_MAX_LINE_BYTES = 4000

# Ctrl-C is for the parent, which decides what becomes of the work.
_OUT_OF_CTRL_C_REACH: dict[str, Any]
if sys.platform == "win32":
    _OUT_OF_CTRL_C_REACH = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OUT_OF_CTRL_C_REACH = {"start_new_session": True}


@dataclass(frozen=True)
class Message:
    type: str
    data: Any

    def read(self, kind: builtins.type[T]) -> T:
        return msgspec.convert(self.data, kind)


class Child:
    def __init__(
        self, work: str, settings: Settings, env_defaults: Mapping[str, str] | None = None, preload: Sequence[str] = ()
    ) -> None:
        """`preload` names more modules to import while it waits."""
        self._process = subprocess.Popen(
            # -P keeps the current folder, which may hold anything, off the import path.
            [sys.executable, "-P", "-m", "traindock_core.child_main", work, *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**(env_defaults or {}), **os.environ, **settings.as_env(), "PYTHONIOENCODING": "utf-8"},
            **_OUT_OF_CTRL_C_REACH,
        )
        self._oom_kills = _oom_kills()
        self._messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._output = _start(self._read_output, self._process.stderr)
        _start(self._read_messages, self._process.stdout)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, order: object) -> None:
        self._oom_kills = _oom_kills()
        self._write(order)

    def ask_to_stop(self) -> None:
        self._write(msgspec.json.decode(STOP_LINE))

    def _write(self, order: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # a dead child is reported by `receive`
            self._process.stdin.write(msgspec.json.encode(order) + b"\n")
            self._process.stdin.flush()

    def receive(self, timeout: float | None) -> Message | None:
        try:
            return self._messages.get(timeout=timeout)
        except queue.Empty:
            return None

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _read_output(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(_MAX_LINE_BYTES):
                self._messages.put(Message(LOG, line.decode(errors="replace").rstrip()))

    def _read_messages(self, stream: IO[bytes]) -> None:
        ending = None
        with stream:
            for line in stream:
                if line.endswith(b"\n"):  # a killed child can leave half a line
                    message = msgspec.json.decode(line, type=Message)
                    if message.type in ENDINGS:
                        ending = message
                    else:
                        self._messages.put(message)
        status = self._process.wait()
        self._output.join(timeout=2)  # so that a traceback comes before the ending that it explains
        self._messages.put(ending or Message(DIED, msgspec.to_builtins(_death(status, _oom_kills() > self._oom_kills))))


def ask(work: str, order: object, answer: type[T], settings: Settings, seconds: float = 600) -> T:
    """Run short work to its end. What it printed is shown only if it dies or hangs, as a bad driver can make it."""
    child, printed, deadline = Child(work, settings), [], time.monotonic() + seconds
    try:
        child.send(order)
        while not (message := child.receive(0.5)) or message.type not in ENDINGS:
            if message:
                printed.append(str(message.data))
            if time.monotonic() > deadline:
                message = Message(DIED, {"code": "stalled", "message": f"There was no answer in {seconds:g} seconds."})
                break
    finally:
        child.kill()
    if message.type != RESULT:
        failure = message.read(Failure)
        last_words = printed[-5:] if message.type == DIED else []
        raise TraindockError(failure.code, "\n".join([failure.message, *last_words]))
    return message.read(answer)


def _start(read: Callable[[Any], None], stream: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=read, args=(stream,), daemon=True)
    thread.start()
    return thread


def _oom_kills() -> int:
    """How many processes Linux has killed for memory, on the whole host or in any control group."""
    with suppress(OSError):
        if count := re.search(r"^oom_kill (\d+)", Path("/proc/vmstat").read_text(), re.MULTILINE):
            return int(count[1])
    return 0


def _death(status: int, memory_ran_out: bool) -> Failure:
    if status >= 0:
        return Failure("process_died", f"The process ended with status {status} and no result.")
    name = next((one.name for one in signal.Signals if one == -status), f"signal {-status}")
    if name == "SIGKILL" and memory_ran_out:
        return Failure(OUT_OF_MEMORY, "The system killed the process, as memory had run out.")
    return Failure("process_died", f"The process was killed by {name}.")
