"""Move files between a disk and the bucket, and check them by SHA-256."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...entities import StoredFile
from ...errors import Invalid
from .interface import Readable, Storage


@dataclass(frozen=True)
class ReportingStream:
    """This stream calls `on_chunk` whenever it is read, which shows that an upload advances."""

    source: Readable
    on_chunk: Callable[[], None]

    def read(self, size: int, /) -> bytes:
        """Return up to `size` bytes."""
        self.on_chunk()
        return self.source.read(size)


def upload(storage: Storage, path: Path, prefix: str, on_chunk: Callable[[], None] = lambda: None) -> StoredFile:
    """Store a local file under `prefix` by its own name, and return its key, size and checksum."""
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        storage.write(prefix + path.name, ReportingStream(file, on_chunk))
    return StoredFile(name=path.name, key=prefix + path.name, size=path.stat().st_size, sha256=sha256)


def copy(storage: Storage, stored: StoredFile, prefix: str) -> StoredFile:
    """Copy a stored file to another prefix, through a temporary local file."""
    with tempfile.TemporaryDirectory() as folder:
        return upload(storage, download(storage, stored, Path(folder)), prefix)


def download(storage: Storage, stored: StoredFile, folder: Path, on_chunk: Callable[[], None] = lambda: None) -> Path:
    """Save a stored file in `folder` and return its path. Raise `Invalid` if its checksum does not match."""
    path = folder / stored.name
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for chunk in read_pieces(storage, stored) if stored.pieces else storage.read(stored.key):
            digest.update(chunk)
            file.write(chunk)
            on_chunk()
    if digest.hexdigest() != stored.sha256:
        path.unlink()
        raise _corrupt(stored)
    return path


def read_whole(storage: Storage, stored: StoredFile) -> bytes:
    """Return a small stored file's bytes. Raise `Invalid` if its checksum does not match."""
    content = b"".join(storage.read(stored.key))
    if hashlib.sha256(content).hexdigest() != stored.sha256:
        raise _corrupt(stored)
    return content


def write_whole(storage: Storage, prefix: str, name: str, content: bytes) -> StoredFile:
    """Store a small file under `prefix`."""
    storage.write(prefix + name, content)
    return StoredFile(name=name, key=prefix + name, size=len(content), sha256=hashlib.sha256(content).hexdigest())


def read_pieces(storage: Storage, stored: StoredFile) -> Iterator[bytes]:
    """Return, in chunks, a file that the keeper has yet to join."""
    return (chunk for piece in stored.pieces for chunk in storage.read(*piece))


def _corrupt(stored: StoredFile) -> Invalid:
    return Invalid("corrupt_file", f"{stored.key} in the storage does not match its checksum.")
