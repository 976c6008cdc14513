"""What zipfile leaves undone: Deflate64, and names in no stated encoding."""

import copy
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import inflate64

from traindock_core.errors import Invalid

from ..limits import check_size
from ..tree import Place, Tree

CHUNK = 1 << 20

_ENCRYPTED, _UTF8 = 0x1, 0x800
_DEFLATE64 = 9  # Windows' Explorer uses it for large archives
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, _DEFLATE64)
_UNICODE_PATH = 0x7075
_INFLATE_STEP = 2048  # inflate64 takes no bound on its output, which can be 30,000 times its input


def zip_entries(archive: Path, tree: Tree) -> Iterator[tuple[str | bytes, Place | None]]:
    with archive.open("rb") as file:
        # The count in the end record, before zipfile makes an object of every entry.
        if not (end := vars(zipfile)["_EndRecData"](file)):
            raise EOFError("the index at its end is missing")
        check_size(tree.settings, files=end[vars(zipfile)["_ECD_ENTRIES_TOTAL"]], expanded_bytes=0)
    try:
        with zipfile.ZipFile(archive) as zip:
            entries = zip.infolist()
            expanded = sum(entry.file_size for entry in entries)
            check_size(tree.settings, files=len(entries), expanded_bytes=expanded)
            tree.check_room(expanded)
            for entry in entries:
                tree.count_entry()
                if not entry.is_dir():
                    _check_readable(entry)
                    is_file = stat.S_IFMT(entry.external_attr >> 16) in (0, stat.S_IFREG)
                    yield _name(entry), tree.store(_chunks(zip, entry)) if is_file else None
    except RuntimeError as error:  # how zipfile refuses a feature or a version
        raise Invalid(
            "unsupported_archive", f"The zip cannot be read ({error}). Pack it again as a plain zip."
        ) from None


def _check_readable(entry: zipfile.ZipInfo) -> None:
    if entry.flag_bits & _ENCRYPTED:
        raise Invalid("encrypted_archive", f"{entry.filename} is encrypted. Pack the archive with no password.")
    if entry.compress_type not in _METHODS:
        message = f"{entry.filename} is compressed by method {entry.compress_type}. Pack the zip with Deflate."
        raise Invalid("unsupported_archive", message)


def _name(entry: zipfile.ZipInfo) -> str | bytes:
    if entry.flag_bits & _UTF8:
        return entry.orig_filename
    raw, extra = entry.orig_filename.encode("cp437"), entry.extra  # zipfile's own decoding, undone
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<I", zlib.crc32(raw)):
            return extra[9 : 4 + length].decode()
        extra = extra[4 + length :]
    return raw


def _chunks(zip: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    if entry.compress_type != _DEFLATE64:
        with zip.open(entry) as stream:
            yield from iter(lambda: stream.read(CHUNK), b"")
        return
    raw = copy.copy(entry)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, entry.compress_size
    del raw.CRC  # which is of the inflated bytes
    inflater, checksum = inflate64.Inflater(), 0
    with zip.open(raw) as stream:
        while packed := stream.read(_INFLATE_STEP):
            chunk = inflater.inflate(packed)
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
    if checksum != entry.CRC:
        raise zipfile.BadZipFile(f"bad checksum for {entry.filename}")
