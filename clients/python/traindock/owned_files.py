"""Writing into a user's folder without destroying a file that Traindock did not write.

A hidden ledger in the folder lists the checksum and name of each file that Traindock has put there. A file that matches
a line is replaced. Any other file that is in the way is renamed and kept.
"""

import errno
import hashlib
import itertools
import logging
import os
from pathlib import Path

log = logging.getLogger(__name__)

LEDGER = ".traindock-files"


def partial_path(path: Path) -> Path:
    """Return where a file is written until it is whole. No other program uses such a name."""
    return path.with_name(f".{path.name}.traindock-partial")


def move_into_place(path: Path, sha256: str) -> None:
    """Give the finished partial file, whose checksum is `sha256`, its real name."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    # The line is written first, so that a crash cannot leave a file unlisted. Appending needs no lock.
    with path.with_name(LEDGER).open("ab") as ledger:
        ledger.write(_line(path, sha256))
    if os.path.lexists(path) and not _is_ours(path):
        backups = (path.with_name(f"{path.name}.backup-{number}") for number in itertools.count(1))
        backup = path.rename(next(one for one in backups if not os.path.lexists(one)))
        log.warning("Traindock has no record of writing %s as it was, so that file is kept as %s.", path, backup.name)
    partial_path(path).replace(path)


def sha256_of(path: Path) -> str:
    """Return the file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    return _line(path, sha256_of(path)) in path.with_name(LEDGER).read_bytes()


def _line(path: Path, sha256: str) -> bytes:
    return os.fsencode(f"{sha256}  {path.name}\n")
