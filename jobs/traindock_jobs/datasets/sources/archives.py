"""Reading a zip or tar archive into a tree, one chunk at a time."""

import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from traindock_core.errors import Invalid
from traindock_core.settings import GB

from .. import text
from ..limits import past_limit
from ..tree import Place, Tree
from .zips import CHUNK, zip_entries

_OTHER_ARCHIVES = {b"Rar!": "a RAR archive", b"7z\xbc\xaf": "a 7z archive", b"\x28\xb5\x2f\xfd": "Zstandard data"}
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)


def unpack_chunks(chunks: Iterable[bytes], tree: Tree, scratch: Path) -> None:
    """A zip's index is at its end, so the archive is first put on disk."""
    archive = scratch / "archive"
    with archive.open("wb") as file:
        for chunk in chunks:
            tree.advanced()
            file.write(chunk)
            if file.tell() > tree.settings.max_archive_gb * GB:
                raise past_limit(tree.settings, "max_archive_gb", "The archive is too large")
    unpack(archive, tree)
    archive.unlink()


def unpack(archive: Path, tree: Tree) -> None:
    with archive.open("rb") as file:
        head = file.read(512)
    is_tar = head[257:262] == b"ustar"
    is_zip = not is_tar and head.startswith(b"PK")
    try:
        if not (is_zip or is_tar or head.startswith(_COMPRESSED) or tarfile.is_tarfile(archive)):
            what = next((name for mark, name in _OTHER_ARCHIVES.items() if head.startswith(mark)), None)
            message = (
                f"The file is {what}, which Traindock does not read. Unpack it, and give the folder or a zip of it."
                if what
                else "The file is neither a zip nor a tar archive. Give the folder that holds the images, or a zip of "
                "it. A label file goes in that folder too."
            )
            raise Invalid("not_an_archive", message)
        entries = list(zip_entries(archive, tree) if is_zip else _tar_entries(archive, tree))
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno not in (None, 22):  # the disk's fault, and not the archive's
            raise
        cause = " ".join(str(error).split())[:200]
        message = f"The archive is cut off or damaged ({cause}). Pack and upload it again."
        raise Invalid("damaged_archive", message) from None
    _name_all(entries, tree)


def _tar_entries(archive: Path, tree: Tree) -> Iterator[tuple[str | bytes, Place | None]]:
    with tarfile.open(archive, encoding="utf-8", errors="surrogateescape") as tar:
        while entry := tar.next():
            vars(tar)["members"].clear()  # tarfile would keep every header
            tree.count_entry()
            if not entry.isdir():
                place = tree.store(_tar_chunks(tar, entry)) if entry.isreg() else None
                raw = entry.name.encode(errors="surrogateescape")
                is_unicode = "path" in entry.pax_headers and text.is_utf8(raw)
                yield entry.name if is_unicode else raw, place
        # tarfile takes a cut between two entries for the end, and stops short of a gzip's checksum.
        assert tar.fileobj
        tar.fileobj.seek(tar.offset)
        if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it has no end mark")
        tar.fileobj.read(CHUNK)


def _tar_chunks(tar: tarfile.TarFile, entry: tarfile.TarInfo) -> Iterator[bytes]:
    """Straight from the archive where it can be: `extractfile` costs more than reading a small image."""
    stream: Any = tar.extractfile(entry) if entry.issparse() else tar.fileobj
    stream.seek(0 if entry.issparse() else entry.offset_data)
    left = entry.size
    while left > 0:
        if not (chunk := stream.read(min(left, CHUNK))):
            raise EOFError(f"it ends inside {entry.name!r}")
        left -= len(chunk)
        yield chunk


def _name_all(entries: list[tuple[str | bytes, Place | None]], tree: Tree) -> None:
    """Names that come as bytes are decoded last, so that one guess rests on all of them."""
    unknown = [name for name, _ in entries if isinstance(name, bytes) and not text.is_utf8(name)]
    encoding = tree.encoding or "utf-8"
    if unknown and not tree.encoding:
        encoding = text.detect_encoding(b"\n".join(unknown), text.DOS)
    for given, place in entries:
        name = given if isinstance(given, str) else _decoded(given, encoding, stated=bool(tree.encoding))
        if unknown and not tree.encoding and isinstance(given, bytes) and not given.isascii():
            tree.findings.note("guessed_encoding", f"{name}, as {encoding}")
        if not name.endswith(("/", "\\")):
            tree.name(name, place)


def _decoded(name: bytes, encoding: str, *, stated: bool) -> str:
    try:
        return text.decoded(name, encoding, f"The name {name!r}")
    except Invalid:
        if stated or not text.is_utf8(name):
            raise
        return name.decode()  # added to the archive by another tool
