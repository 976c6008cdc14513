"""Keep folders that are costly to make on the worker's disk, under a size cap.

An entry appears whole or not at all, and is checked against its checksums each time it is taken. The least recently
used entries are evicted first. Workers on one host may share the cache.
"""

import hashlib
import json
import logging
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from traindock_core.errors import DISK_FULL, Unavailable
from traindock_core.host.disk_space import require_room
from traindock_core.host.scratch import scratch_folder
from traindock_core.settings import GB

log = logging.getLogger(__name__)

_CHECKSUMS = "checksums.json"
_KEY = re.compile(r"[a-z]+-[0-9a-f]{32}(-[\w-]+)?")  # a folder with any other name is not the cache's to evict
_RESERVED_BYTES = 1 << 30  # left free for the job's own output
_ALWAYS_PLANNED_BYTES = 100 << 20  # so that a small job's plan does not depend on how full the disk is
# By default, a kubelet evicts pods when less than 15% of the disk is free.
_STRICT_FREE_SHARE = 0.2  # that plans and evictions leave
_LEAST_FREE_SHARE = 0.16  # that the entries which a job cannot do without leave
# Each version of a dataset leaves some small entries. They would never fill the cache, but every job has to list them.
_SMALL_BYTES = 1 << 20
_MOST_SMALL_ENTRIES = 1000


class DiskCache:
    """A cache of folders by key. It never evicts an entry that this object has taken.

    So the entries in use may pass the cap. A `strict` cache refuses them instead, as Kubernetes would evict its pod.
    """

    def __init__(self, root: Path, max_bytes: int, min_free_mb: float | None = None, *, strict: bool = False) -> None:
        self._root = root
        self._entries = root / "entries"
        self._entries.mkdir(parents=True, exist_ok=True)
        self._max_bytes = max_bytes
        self._min_free_mb = min_free_mb
        self._strict = strict
        share = strict * _STRICT_FREE_SHARE * shutil.disk_usage(root).total
        self._kept_free = _RESERVED_BYTES + int(max(share, (min_free_mb or 0) * 10**6))
        self._taken: set[Path] = set()
        self._known_sizes: dict[str, int] = {}  # by key. An entry never changes

    def get_or_build(self, key: str, size: int, build: Callable[[Path], None]) -> Path:
        """Return the entry's folder. If it is missing or damaged, `build` first fills it with about `size` bytes.

        Open its files at once: another process may evict the entry, but an open file stays readable.
        """
        assert _KEY.fullmatch(key), key
        folder = self._entries / key
        self._taken.add(folder)
        with _lock(folder, blocking=True):
            if not _is_usable(folder):
                if self._strict:
                    self._require_fit(size)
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
        for key in sorted(one for one in self._keys() if one.startswith(prefix)):
            with suppress(FileNotFoundError):  # another worker has just evicted it
                yield key, (self._entries / key / name).read_bytes()

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """Let the entries that are taken within the context be evicted, and count as room, once it has ended."""
        before = set(self._taken)
        try:
            yield
        finally:
            self._taken = before

    def room(self) -> int:
        """Return how many bytes could be added without evicting the entries that this object has taken.

        A full disk raises `Unavailable`, so that a job waits for space. A plan made then would train another model.
        """
        require_room(self._root, self._min_free_mb)
        in_use = self._in_use()
        on_disk = max(self._disk_share(self._kept_free) - in_use, _ALWAYS_PLANNED_BYTES)
        return max(0, min(self._max_bytes - in_use, on_disk))

    def _disk_share(self, kept_free: int) -> int:
        """Return how many bytes the cache could hold, with `kept_free` bytes of the disk left."""
        return shutil.disk_usage(self._root).free + sum(self._sizes().values()) - kept_free

    def _in_use(self) -> int:
        sizes = self._sizes()
        return sum(sizes.get(folder.name, 0) for folder in self._taken)

    def _require_fit(self, size: int) -> None:
        needed, disk = self._in_use() + size, shutil.disk_usage(self._root)
        if needed <= _RESERVED_BYTES:  # so that a disk which others have filled does not stop small jobs too
            return
        cause = f"The job needs at least {needed / GB:.1f} GB of cache"
        if needed > self._max_bytes + _RESERVED_BYTES:  # a job that planned to fill the cache still has small files
            raise Unavailable(
                DISK_FULL, f"{cause}, which may hold {self._max_bytes / GB:g} GB. Raise TRAINDOCK_CACHE_GB."
            )
        if needed > self._disk_share(kept_free := int(_LEAST_FREE_SHARE * disk.total)):
            raise Unavailable(
                DISK_FULL,
                f"{cause}. Its disk has {disk.free / GB:.1f} GB free, and {kept_free / GB:.1f} GB must stay free, or "
                "Kubernetes would evict the pod. Give the worker a larger disk, or a volume of its own.",
            )

    def _make_room(self, size: int) -> None:
        sizes = self._sizes()
        total, small = size + sum(sizes.values()), sum(one < _SMALL_BYTES for one in sizes.values())

        def has_room() -> bool:
            return total <= self._max_bytes and shutil.disk_usage(self._root).free >= size + self._kept_free

        if has_room() and small <= _MOST_SMALL_ENTRIES:
            return
        for folder in sorted({self._entries / key for key in sizes} - self._taken, key=_last_used):
            is_small = sizes[folder.name] < _SMALL_BYTES
            if not has_room() or (is_small and small > 0.8 * _MOST_SMALL_ENTRIES):  # so that few jobs must sort them
                with suppress(Timeout), _lock(folder, blocking=False):
                    total, small = total - sizes[folder.name], small - is_small
                    shutil.rmtree(folder, ignore_errors=True)

    def _sizes(self) -> dict[str, int]:
        self._known_sizes = {key: self._known_sizes.get(key) or _size(self._entries / key) for key in self._keys()}
        return self._known_sizes

    def _keys(self) -> list[str]:
        with os.scandir(self._entries) as found:
            return [one.name for one in found if one.is_dir() and _KEY.fullmatch(one.name)]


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
