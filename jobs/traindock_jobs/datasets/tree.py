"""A source's files by name. Their bytes lie end to end in one spool file, so no name ever reaches the disk."""

import threading
from collections.abc import Iterable, KeysView
from typing import BinaryIO


class Tree:
    def __init__(self, spool: BinaryIO) -> None:
        self._spool = spool
        self._places: dict[str, tuple[int, int]] = {}
        self._end = 0
        self._lock = threading.Lock()

    @property
    def paths(self) -> KeysView[str]:
        return self._places.keys()

    def add(self, path: str, chunks: Iterable[bytes]) -> None:
        with self._lock:
            self._spool.seek(self._end)
            length = sum(self._spool.write(chunk) for chunk in chunks)
            self._places[path] = (self._end, length)
            self._end += length

    def read(self, path: str) -> bytes:
        offset, length = self._places[path]
        with self._lock:
            self._spool.seek(offset)
            return self._spool.read(length)
