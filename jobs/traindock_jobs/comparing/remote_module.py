"""Call a module that runs in another Python, and keep the time that the calls take there."""

import os
import pickle
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from traindock_core.errors import TraindockError

from .standalone.wire import send

# What `keep_freed_memory` sets in this process, so that an engine is as fast in the other.
_KEEP_FREED_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**31 - 1)}


class RemoteError(Exception):
    """A call raised an exception in the other process. `kind` is the name of its class."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(f"{kind}: {message}")
        self.kind = kind


class RemoteObject:
    """Passes calls on to an object in the other process. A call to a class gives another `RemoteObject`."""

    def __init__(self, module: "RemoteModule", number: int | None) -> None:
        self._module, self._number = module, number

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._module.call, self._number, name)


class RemoteModule:
    """A process that imports a module, whose functions and classes are those of `calls`. It ends with this one."""

    def __init__(self, python: Path, module: str) -> None:
        self.calls = RemoteObject(self, None)
        self._python, self._seconds = python, 0.0
        self._process = subprocess.Popen(
            [python, "-E", "-s", "-m", "standalone.server", module],  # with no packages but its environment's own
            cwd=Path(__file__).parent,
            env=os.environ | _KEEP_FREED_MEMORY,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def clock(self) -> float:
        """Return the seconds that all calls have taken in the other process, without the time to get there and back."""
        return self._seconds

    def call(self, owner: int | None, name: str, *arguments: object) -> Any:
        """Call a method of the object with that number, or a function of the module."""
        assert self._process.stdin
        assert self._process.stdout
        try:
            send(self._process.stdin, (owner, name, arguments))
            kind, value, seconds = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            message = f"{self._python} ended with status {self._process.returncode} and no result."
            raise TraindockError("process_died", message) from error
        if kind == "error":
            raise RemoteError(*value)
        self._seconds += seconds
        return RemoteObject(self, value) if kind == "object" else value

    def close(self) -> None:
        """End the process, and wait for it."""
        self._process.communicate()
