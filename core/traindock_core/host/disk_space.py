"""Keep some disk space free, so that records can be written and data deleted when a disk is nearly full."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from ..errors import DISK_FULL, Unavailable

_MB = 10**6
_USUAL_MIN_FREE_BYTES = 250 * _MB
_LARGEST_BALLAST_BYTES = 32 * _MB
_NEARLY_NOTHING_BYTES = 256_000


def require_room(folder: Path, min_free_mb: float | None, adding: int = 0) -> None:
    """Raise `Unavailable` unless the folder's disk can take `adding` bytes and keep its minimum free."""
    folder = next(one for one in (folder, *folder.parents) if one.exists())
    usage = shutil.disk_usage(folder)
    min_free = min_free_mb * _MB if min_free_mb else min(_USUAL_MIN_FREE_BYTES, usage.total / 20)
    if usage.free - adding < min_free:
        needed = f"{adding / _MB:,.0f} MB are needed, and " if adding > 2 * _MB else ""
        raise Unavailable(
            DISK_FULL,
            f"The disk that holds {folder} is full. It has {usage.free / _MB:,.0f} MB free; {needed}"
            f"{min_free / _MB:,.0f} MB must stay free (TRAINDOCK_MIN_FREE_MB). "
            "Delete datasets, jobs or models, or make room in another way.",
        )


class Ballast:
    """The ballast is a file that reserves space on the embedded stack's disk, in case another program fills it.

    Redis refuses every write on a full disk, and a deletion is a write.
    """

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "traindock.ballast"

    def refill(self, min_free_mb: float | None) -> None:
        """Grow the file to its full size, if the disk has room for that."""
        with suppress(OSError, Unavailable), self.path.open("ab") as file:
            missing = min(_LARGEST_BALLAST_BYTES, shutil.disk_usage(self.path.parent).total // 50) - file.tell()
            if missing > 0:
                require_room(self.path.parent, min_free_mb, missing)
                file.write(os.urandom(missing))  # a file system that compresses would keep no room for zeros

    def release_if_needed(self) -> bool:
        """Free half of the file if the disk has no room at all, and return whether that was done.

        The other half is kept for the next time, because whatever filled the disk may still be running.
        """
        with suppress(FileNotFoundError):
            if shutil.disk_usage(self.path.parent).free < _NEARLY_NOTHING_BYTES:
                os.truncate(self.path, self.path.stat().st_size // 2)
                return True
        return False
