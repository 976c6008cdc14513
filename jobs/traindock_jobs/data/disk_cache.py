"""Keep folders that are costly to make on the worker's disk, under a size cap.

An entry appears whole or not at all, and is checked against its checksums each time it is taken. The least recently
used entries are evicted first. Workers on one host may share the cache.
"""

import hashlib
import json
import logging
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from traindock_core.host.disk_space import require_room
from traindock_core.host.scratch import scratch_folder

log = logging.getLogger(__name__)

_CHECKSUMS = "checksums.json"
_KEY = re.compile(r"[a-z]+-[0-9a-f]{32}(-[\w-]+)?")  # a folder with any other name is not the cache's to evict
_RESERVED_BYTES = 1 << 30  # left free for the job's own output


class DiskCache:
    """A cache of folders by key. It never evicts an entry that this object has taken."""

    def __init__(self, root: Path, max_bytes: int, min_free_mb: float | None = None) -> None:
        self._root = root
        self._entries = root / "entries"
        self._entries.mkdir(parents=True, exist_ok=True)
        self._max_bytes = max_bytes
        self._min_free_mb = min_free_mb
        self._taken: set[Path] = set()

    def get_or_build(self, key: str, size: int, build: Callable[[Path], None]) -> Path:
        """Return the entry's folder. If it is missing or damaged, `build` first fills it with about `size` bytes.

        Open its files at once: another process may evict the entry, but an open file stays readable.
        """
        assert _KEY.fullmatch(key), key
        folder = self._entries / key
        self._taken.add(folder)
        with _lock(folder, blocking=True):
            if not _is_usable(folder):
                self._make_room(size)
                require_room(self._root, self._min_free_mb, size)
                with scratch_folder(self._root / "building") as building:
                    build(building)
                    (building / _CHECKSUMS).write_text(json.dumps(_checksums(building)))
                    building.rename(folder)
            (folder / _CHECKSUMS).touch()
        return folder

    def get(self, key: str) -> Path | None:
        """Return an entry's folder as `get_or_build` does, or None if it is missing or damaged."""
        folder = self._entries / key
        with _lock(folder, blocking=True):
            if not _is_usable(folder):
                return None
            self._taken.add(folder)
            (folder / _CHECKSUMS).touch()
        return folder

    def peek(self, prefix: str, name: str) -> Iterator[tuple[str, bytes]]:
        """Yield each key that starts with a prefix, and one of its entry's files, unchecked. No entry is taken."""
        for folder in sorted(one for one in self._folders() if one.name.startswith(prefix)):
            with suppress(FileNotFoundError):  # another worker has just evicted it
                yield folder.name, (folder / name).read_bytes()

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """Let the entries that are taken within the context be evicted, and count as room, once it has ended."""
        before = set(self._taken)
        try:
            yield
        finally:
            self._taken = before

    def room(self) -> int:
        """Return how many bytes could be added without evicting the entries that this object has taken."""
        sizes = {folder: _size(folder) for folder in self._folders()}
        in_use = sum(size for folder, size in sizes.items() if folder in self._taken)
        on_disk = shutil.disk_usage(self._root).free + sum(sizes.values()) - _RESERVED_BYTES
        return max(0, min(self._max_bytes, on_disk) - in_use)

    def _make_room(self, size: int) -> None:
        total = size + sum(map(_size, self._folders()))
        for folder in sorted(set(self._folders()) - self._taken, key=_last_used):
            if total <= self._max_bytes and shutil.disk_usage(self._root).free >= size + _RESERVED_BYTES:
                return
            with suppress(Timeout), _lock(folder, blocking=False):
                total -= _size(folder)
                shutil.rmtree(folder, ignore_errors=True)

    def _folders(self) -> list[Path]:
        return [path for path in self._entries.iterdir() if _KEY.fullmatch(path.name) and path.is_dir()]


def _lock(folder: Path, *, blocking: bool) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), blocking=blocking)


def _checksums(folder: Path) -> dict[str, str]:
    checksums = {}
    for path in folder.iterdir():
        if path.name != _CHECKSUMS:
            with path.open("rb") as file:
                checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return checksums


def _is_usable(folder: Path) -> bool:
    """Return whether an entry is there and whole. A damaged one is removed."""
    if folder.exists() and not _intact(folder):
        log.warning("The cached %s is damaged, and will be made again.", folder.name)
        shutil.rmtree(folder)
    return folder.exists()


def _intact(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _CHECKSUMS).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _size(folder: Path) -> int:
    try:
        return sum(path.stat().st_size for path in folder.iterdir())
    except FileNotFoundError:  # another worker has just evicted it
        return 0


def _last_used(folder: Path) -> float:
    try:
        return (folder / _CHECKSUMS).stat().st_mtime
    except FileNotFoundError:
        return 0
