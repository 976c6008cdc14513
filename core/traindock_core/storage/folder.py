"""A local folder as the bucket."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import DISK_FULL, NotFound, Unavailable, is_disk_full
from .interface import CHUNK, Entry, Readable

_PARTIAL = ".partial"


class FolderStorage:
    def __init__(self, root: Path) -> None:
        self._root = root

    def write(self, key: str, content: bytes | Readable) -> None:
        path = self._path(key)
        partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}{_PARTIAL}")
        with self._translated():
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as file:
                    if isinstance(content, bytes):
                        file.write(content)
                    else:
                        while chunk := content.read(CHUNK):
                            file.write(chunk)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            _sync_folder(path.parent)

    def read(self, key: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        with self._translated():
            try:
                file = self._path(key).open("rb")
            except (FileNotFoundError, IsADirectoryError):
                self._root.stat()  # with the whole folder gone, as when it is unmounted, nothing is known
                raise NotFound(f"The storage has no object {key}.") from None
        return self._chunks(file, start, sys.maxsize if stop is None else stop)

    def list(self, prefix: str) -> Iterator[Entry]:
        for folder, _, names in os.walk(self._path(prefix)):
            for name in names:
                path = Path(folder, name)
                if not name.endswith(_PARTIAL):
                    with suppress(FileNotFoundError):
                        status = path.stat()
                        yield Entry(path.relative_to(self._root).as_posix(), status.st_size, status.st_mtime)

    def delete(self, key: str) -> None:
        with self._translated(), suppress(FileNotFoundError):
            if key.endswith("/"):
                shutil.rmtree(self._path(key))
            else:
                self._path(key).unlink()

    def drop_unfinished_writes(self, before: float) -> None:
        with self._translated():
            for path in self._root.rglob(f"*{_PARTIAL}"):
                with suppress(FileNotFoundError):
                    if path.stat().st_mtime < before:
                        path.unlink()

    def download_url(self, key: str, file_name: str) -> None:
        return None

    def create(self) -> None:
        self.check()

    def check(self) -> None:
        with self._translated():
            self._root.mkdir(parents=True, exist_ok=True)
            if not os.access(self._root, os.W_OK):
                raise PermissionError(0, "Permission denied")

    def _path(self, key: str) -> Path:
        if key.startswith("/") or ".." in key.split("/"):
            raise ValueError(f"The key {key!r} leaves the storage folder.")
        return self._root / key

    def _chunks(self, file: BinaryIO, start: int, stop: int) -> Iterator[bytes]:
        with self._translated(), file:
            file.seek(start)
            while chunk := file.read(max(0, min(CHUNK, stop - file.tell()))):
                yield chunk

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            code = DISK_FULL if is_disk_full(error) else "storage_unavailable"
            raise Unavailable(code, f"The storage folder cannot be used: {error.strerror}.") from error


def _sync_folder(folder: Path) -> None:
    """A rename survives a power cut only once its folder is on disk."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
