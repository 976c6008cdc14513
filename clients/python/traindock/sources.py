"""A folder or an archive on this machine, as bytes of known length that can be read more than once."""

import json
import os
import tarfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import UsageError, file_errors
from .owned_files import sha256_of

_CHUNK = 1 << 20
_KNOWN_IMAGES = "traindock-known-images.json"


@dataclass(frozen=True)
class _Content:
    path: Path
    size: int

    def __len__(self) -> int:
        return self.size


class Source:
    """A folder becomes a tar archive as it is read, so no copy of it is made."""

    def __init__(self, path: Path, only: Sequence[str] = (), held: Collection[str] = ()) -> None:
        """`only` names the files to take from a folder. A file whose SHA-256 is in `held` is only listed."""
        with file_errors("read", path):
            pieces = _tar_pieces(path, only, held) if path.is_dir() else [_Content(path, path.stat().st_size)]
            self._pieces = list(pieces)
        if path.is_dir() and len(self._pieces) == 1:
            raise UsageError(f"The folder {path} has no files in it.")
        self.name = printable_name(path)
        self.size = sum(map(len, self._pieces))
        if not self.size:
            raise UsageError(f"The file {path} is empty.")

    def chunks(self, size: int = _CHUNK) -> Iterator[bytes]:
        """Yield the bytes in chunks of this size. The last may be shorter."""
        buffer = bytearray()
        for piece in self._pieces:
            for chunk in [piece] if isinstance(piece, bytes) else _read(piece):
                buffer += chunk
                while len(buffer) >= size:
                    yield bytes(buffer[:size])
                    del buffer[:size]
        if buffer:
            yield bytes(buffer)


def printable_name(path: Path) -> str | None:
    """Return the last part of a path, as text that the service takes for a name."""
    name = path.resolve().name
    return "".join(one if one.isprintable() else "?" for one in name).strip()[:200] or None


def _tar_pieces(root: Path, only: Sequence[str], held: Collection[str]) -> Iterator[bytes | _Content]:
    known: dict[str, str] = {}
    for path in [root / name for name in only] or _files(root, ()):
        entry = tarfile.TarInfo(path.relative_to(root).as_posix())
        if path.name.startswith("."):  # its name goes, to be counted, and what is in it stays at home
            entry.name += "/*" if path.is_dir() else ""
        elif path.is_file():
            # JSON cannot hold a name that is not Unicode.
            if held and entry.name.isprintable() and (checksum := sha256_of(path)) in held:
                known[entry.name] = checksum
                continue
            entry.size = path.stat().st_size
        else:  # a dangling link or a device: the service counts it among what was skipped
            entry.type = tarfile.FIFOTYPE
        yield entry.tobuf(tarfile.PAX_FORMAT, "utf-8", "surrogateescape")
        if entry.size:
            yield _Content(path, entry.size)
            yield bytes(-entry.size % tarfile.BLOCKSIZE)
    if known:
        listing, entry = json.dumps(known).encode(), tarfile.TarInfo(_KNOWN_IMAGES)
        entry.size = len(listing)
        yield entry.tobuf() + listing + bytes(-entry.size % tarfile.BLOCKSIZE)
    yield bytes(2 * tarfile.BLOCKSIZE)


def _files(folder: Path, above: tuple[str, ...]) -> Iterator[Path]:
    """Links are followed, as people build splits out of them. A hidden folder is given, and not entered."""
    real = os.path.realpath(folder)
    if real in above:
        return
    for path in sorted(folder.iterdir()):
        yield from _files(path, (*above, real)) if path.is_dir() and not path.name.startswith(".") else [path]


def _read(content: _Content) -> Iterator[bytes]:
    left = content.size
    with file_errors("read", content.path), content.path.open("rb") as file:
        while left and (chunk := file.read(min(left, _CHUNK))):
            left -= len(chunk)
            yield chunk
        if left or file.read(1):
            raise UsageError(f"{content.path} changed while it was being uploaded.")
