"""Use a local folder as the bucket."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from ...errors import DISK_FULL, NotFound, Unavailable, is_disk_full
from ...host.disk_space import require_room
from .interface import CHUNK, Entry, Readable
from .ownership import TOP_LEVEL_NAMES, is_own, may_use_reserve

_UNFINISHED = re.compile(r"(.+)\.[0-9a-f]{8}\.partial")
# Pools of images and captured photos empty such folders, which nothing writes to again. They would slow every listing.
_IN_A_TOKENS_FOLDER = re.compile(r"(datasets|inboxes|endpoints)/\w+/[0-9a-f]{24}/[^/]+")


class FolderStorage:
    """This `Storage` keeps each object as a file under one root folder."""

    def __init__(self, root: Path, min_free_mb: float | None = None) -> None:
        self._root = root
        self._min_free_mb = min_free_mb

    def write(self, key: str, content: bytes | Readable, *, max_bytes: int = 0) -> None:
        """Write to a temporary file, sync it and rename it, so that no reader sees a partial object."""
        stream = BytesIO(content) if isinstance(content, bytes) else content
        path = self._path(key)
        partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
        with self._translating_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as file:
                    while chunk := stream.read(CHUNK):
                        if not may_use_reserve(key):
                            require_room(self._root, self._min_free_mb, len(chunk))
                        file.write(chunk)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            _sync_folder(path.parent)

    def read(self, key: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Return a file's bytes from `start` up to `stop`, in chunks."""
        with self._translating_errors():
            try:
                file = self._path(key).open("rb")
            except (FileNotFoundError, IsADirectoryError):
                self._root.stat()  # with the whole folder gone, as when it is unmounted, nothing is known
                raise NotFound(f"The storage has no object {key}.") from None
        return self._chunks(file, start, sys.maxsize if stop is None else stop)

    def list(self, prefix: str) -> Iterator[Entry]:
        """List the files whose keys start with the prefix, except Traindock's unfinished writes."""
        return (entry for entry in self._files(prefix) if not _is_own_unfinished(entry.key))

    def delete(self, key: str) -> None:
        """Remove Traindock's own file, or its files and empty folders under a key that ends in a slash."""
        with self._translating_errors():
            for one in [entry.key for entry in self._files(key)] if key.endswith("/") else [key]:
                if is_own(one):
                    self._path(one).unlink(missing_ok=True)
            if _IN_A_TOKENS_FOLDER.fullmatch(key):
                with suppress(OSError):  # it has other files
                    self._path(key).parent.rmdir()
            for folder, _, _ in os.walk(self._path(key), topdown=False) if key.endswith("/") else ():
                with suppress(OSError):  # it holds somebody else's file
                    Path(folder).rmdir()

    def drop_unfinished_writes(self, before: float) -> Iterator[str]:
        """Remove Traindock's temporary files that are older than `before`, and yield their keys."""
        with self._translating_errors():
            for entry in (entry for name in TOP_LEVEL_NAMES for entry in self._files(f"{name}/")):
                if _is_own_unfinished(entry.key) and entry.modified < before:
                    self._path(entry.key).unlink(missing_ok=True)
                    yield entry.key

    def download_url(self, key: str, file_name: str) -> None:
        """Return None, because a folder has no download links."""

    def create(self) -> None:
        """Create the root folder if it is missing."""
        self.check()

    def check(self) -> None:
        """Create the root folder if it is missing, and raise `Unavailable` unless it is writable."""
        with self._translating_errors():
            self._root.mkdir(parents=True, exist_ok=True)
            if not os.access(self._root, os.W_OK):
                raise PermissionError(0, "Permission denied")

    def require_room(self) -> None:
        """Raise `Unavailable` if the disk has less than its minimum of free space."""
        with self._translating_errors():
            require_room(self._root, self._min_free_mb)

    def _files(self, prefix: str) -> Iterator[Entry]:
        parent, _, start = prefix.rpartition("/")
        root_length = len(str(self._root / "_")) - 1
        for folder, folders, names in os.walk(self._path(parent)):
            folders[:] = [name for name in folders if name.startswith(start)]
            # With text, as a `Path` for each file would make the listing three times as slow.
            for path in (f"{folder}{os.sep}{name}" for name in names if name.startswith(start)):
                with suppress(FileNotFoundError):
                    status = os.stat(path)  # noqa: PTH116
                    yield Entry(path[root_length:].replace(os.sep, "/"), status.st_size, status.st_mtime)
            start = ""  # it applies only to the first folder

    def _path(self, key: str) -> Path:
        if key.startswith("/") or ".." in key.split("/"):
            raise ValueError(f"The key {key!r} leaves the storage folder.")
        return self._root / key

    def _chunks(self, file: BinaryIO, start: int, stop: int) -> Iterator[bytes]:
        with self._translating_errors(), file:
            file.seek(start)
            while chunk := file.read(max(0, min(CHUNK, stop - file.tell()))):
                yield chunk

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            code = DISK_FULL if is_disk_full(error) else "storage_unavailable"
            raise Unavailable(code, f"The storage folder {self._root} cannot be used: {error.strerror}.") from error


def _is_own_unfinished(key: str) -> bool:
    return bool((match := _UNFINISHED.fullmatch(key)) and is_own(match[1]))


def _sync_folder(folder: Path) -> None:
    """Sync a folder to disk. Until then, a rename in it may not survive a power cut."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
