"""Keep files on this host's disk until they are done with, so that another process can take over from a killed one."""

import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from filelock import FileLock


class Spool:
    """Each process has a folder of its own, under a lock that ends with the process. A disk's faults are ignored."""

    def __init__(self, root: Path) -> None:
        self._root, self._names = root, set[str]()
        self._lock: FileLock | None = None

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def add(self, name: str, content: bytes) -> None:
        """Write a file. It outlives this process, but perhaps not a power cut."""
        self._names.add(name)
        with suppress(OSError):
            (self._own_folder() / name).write_bytes(content)

    def keep_only(self, names: Collection[str]) -> None:
        """Remove all of this process's other files."""
        for name in self._names.difference(names):
            self._names.remove(name)
            with suppress(OSError):
                (self._own_folder() / name).unlink()

    def others(self) -> list[Path]:
        """Return the other processes' locks."""
        own = self._lock and self._lock.lock_file
        return [one for one in self._root.glob("*.lock") if str(one) != own]

    def inherit(self, lock: Path) -> list[bytes]:
        """If a lock's process has ended, take over its files and return them. One may have been cut short."""
        contents = []
        with suppress(OSError), FileLock(lock, blocking=False):  # its Timeout is an OSError
            for file in lock.with_suffix("").glob("*"):
                contents.append(file.rename(self._own_folder() / file.name).read_bytes())
                self._names.add(file.name)
            shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()
        return contents

    def close(self) -> None:
        """Leave the remaining files to another process."""
        if self._lock:
            self._lock.release()
        self._lock, self._names = None, set()

    def _own_folder(self) -> Path:
        if not self._lock:
            self._root.mkdir(0o700, parents=True, exist_ok=True)
            lock = FileLock(self._root / f"{secrets.token_hex(8)}.lock", thread_local=False)
            lock.acquire()
            self._lock = lock
        (folder := Path(self._lock.lock_file).with_suffix("")).mkdir(exist_ok=True)
        return folder
