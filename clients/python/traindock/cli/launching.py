"""A service for the length of one command: the one that is there, or an embedded stack launched for it."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .. import local
from ..client import Client
from ..errors import ConnectionFailed, UsageError
from .output import notes


@contextmanager
def service() -> Iterator[tuple[Client, bool]]:
    """A client, and whether its stack was launched here."""
    server = shutil.which("traindock-server", path=Path(sys.executable).parent) or shutil.which("traindock-server")
    if os.environ.get("TRAINDOCK_URL") or not server or sys.platform == "win32":
        yield Client(), False
        return
    import fcntl

    # Commands that share a launched stack each hold `users`, and its launcher outstays them.
    with _lock_file("launching") as launching, _lock_file("users") as users:
        fcntl.flock(launching, fcntl.LOCK_EX)
        fcntl.flock(users, fcntl.LOCK_SH)
        stack = None if _is_up() else _launch(server)
        try:
            while stack and not _is_up():
                if stack.poll() is not None:
                    raise ConnectionFailed("The embedded stack did not start.")
                time.sleep(0.05)
            fcntl.flock(launching, fcntl.LOCK_UN)
            with Client() as client:  # closed first, as the API waits for open connections when it stops
                yield client, stack is not None
        finally:
            if stack:
                with suppress(KeyboardInterrupt):
                    try:
                        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        notes.print("Another `traindock` command is using this stack. Waiting for it to end...")
                        fcntl.flock(users, fcntl.LOCK_EX)
                stack.terminate()
                stack.wait()


def _launch(server: str) -> subprocess.Popen[bytes]:
    notes.print(f"Starting Traindock from {local.data_dir()}...")
    return subprocess.Popen(
        [server, "up", "--port", "0", "--stop-with-stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # it must outlive a Ctrl-C, for the job to be cancelled
    )


def _is_up() -> bool:
    """A stack holds its lock for as long as it lives. One that was killed leaves its address behind."""
    if sys.platform == "win32" or not _has_stack_file():
        return False
    import fcntl

    with _lock_file("stack") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        (local.data_dir() / "stack.json").unlink(missing_ok=True)
    return False


def _has_stack_file() -> bool:
    """Return whether a stack has written its address. Another program's file of that name is refused, and kept."""
    path = local.data_dir() / "stack.json"
    try:
        if not (content := path.read_bytes()):  # a power cut can leave it empty
            return False
    except OSError:
        return False
    with suppress(ValueError):
        match json.loads(content):
            case {"url": str(), "pid": int(), "redis_url": _, "storage_url": _}:
                return True
    raise UsageError(f"Traindock did not write {path}. Move it, or set TRAINDOCK_DATA_DIR to a folder of its own.")


def _lock_file(name: str) -> IO[str]:
    try:
        local.data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        return (local.data_dir() / f"{name}.lock").open("a")
    except OSError as error:
        raise UsageError(f"Cannot keep data in {local.data_dir()}: {error.strerror}.") from None
