"""Remember which photo a prediction was of, for showing it, in bounded memory."""

import threading
import weakref
import zlib
from collections import deque
from contextlib import suppress
from pathlib import Path

_MOST_HELD = 16  # of the photos that were given as bytes

_held: "deque[weakref.ref[SentPhoto]]" = deque()
_lock = threading.Lock()


class SentPhoto:
    """A file is read again when it is shown. Bytes are held until newer ones take their place."""

    def __init__(self, content: bytes, path: Path | None) -> None:
        self._path, self._checksum = path and path.absolute(), zlib.crc32(content)
        self._content = None if path else content
        if not path:
            with _lock:
                _held.append(weakref.ref(self))
                if len(_held) > _MOST_HELD and (oldest := _held.popleft()()):
                    oldest._content = None

    def read(self) -> bytes | None:
        """Return the photo, unless it is no longer held, or its file has gone or changed."""
        with suppress(OSError):
            if self._path and self._path.is_file() and zlib.crc32(content := self._path.read_bytes()) == self._checksum:
                return content
        return self._content
