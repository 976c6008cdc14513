"""Define the interface that every storage back end implements."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

CHUNK = 1 << 20


class Readable(Protocol):
    """A readable is any binary stream with a `read` method."""

    def read(self, size: int, /) -> bytes:
        """Return up to `size` bytes, or no bytes at the end of the stream."""


@dataclass(frozen=True)
class Entry:
    """An entry describes one object in a listing."""

    key: str
    size: int
    modified: float  # seconds since the epoch


class Storage(Protocol):
    """A storage holds objects by key. Keys are paths with forward slashes.

    A missing key raises `NotFound`, and an outage raises `Unavailable`.
    """

    def write(self, key: str, content: bytes | Readable, *, max_bytes: int = 0) -> None:
        """Store an object durably and whole, or not at all. One that may pass 80 GB needs `max_bytes`."""

    def read(self, key: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Return the bytes from `start` up to `stop`, in chunks. A missing key raises before the first chunk."""

    def list(self, prefix: str) -> Iterator[Entry]:
        """List every object whose key starts with the prefix, whoever wrote it, in no stated order."""

    def delete(self, key: str) -> None:
        """Remove one object, or all under a key that ends in a slash. Absence is no error.

        Only keys that `ownership.is_own` accepts are removed.
        """

    def drop_unfinished_writes(self, before: float) -> Iterator[str]:
        """Remove what Traindock's writers left when they were killed before this time, and yield its keys."""

    def download_url(self, key: str, file_name: str) -> str | None:
        """Return a short-lived link that needs no API key, or None if the back end gives no links."""

    def create(self) -> None:
        """Make the bucket itself, unless it is there."""

    def check(self) -> None:
        """Raise `Unavailable` unless the storage can be reached."""

    def require_room(self) -> None:
        """Raise `Unavailable` if the storage is known to be too full to take new data."""
