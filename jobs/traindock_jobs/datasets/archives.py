"""Reading a zip or tar archive into a tree, one chunk at a time."""

import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from traindock_core.errors import Invalid

from .findings import Findings
from .tree import Tree

_CHUNK = 1 << 20


def unpack(archive: Path, tree: Tree, findings: Findings) -> None:
    with archive.open("rb") as file:
        is_zip = file.read(2) == b"PK" and not tarfile.is_tarfile(archive)
    if not is_zip and not tarfile.is_tarfile(archive):
        raise Invalid("not_an_archive", "The upload is neither a zip nor a tar archive (plain, gzip, bzip2 or xz).")
    try:
        for name, stream in _zip_files(archive) if is_zip else _tar_files(archive):
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if any(part.startswith(".") or part == "__MACOSX" for part in parts):
                continue
            if stream is None:
                findings.note("not_a_file", name)
            else:
                tree.add("/".join(parts), _chunks(stream))
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        RuntimeError,
    ) as error:
        raise Invalid("damaged_archive", f"The archive cannot be read: {error}") from None


def _zip_files(archive: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    with zipfile.ZipFile(archive) as zip:
        for entry in zip.infolist():
            if stat.S_ISLNK(entry.external_attr >> 16):
                yield entry.filename, None
            elif not entry.is_dir():
                with zip.open(entry) as stream:
                    yield entry.filename, stream


def _tar_files(archive: Path) -> Iterator[tuple[str, IO[bytes] | None]]:
    with tarfile.open(archive, errors="replace") as tar:
        for entry in tar:
            if not entry.isdir():
                yield entry.name, tar.extractfile(entry) if entry.isreg() else None


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    while chunk := stream.read(_CHUNK):
        yield chunk
