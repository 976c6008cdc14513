"""Small disks that can really be filled. They need root."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def can_make_disks() -> bool:
    return sys.platform == "linux" and not subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode


@contextmanager
def small_disk(folder: Path, megabytes: int) -> Iterator[Path]:
    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes * 10**6}", "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk: Path, *, leaving: int = 0) -> Path:
    """Write one file, as another program would, until only so many bytes are free. Return the file."""
    assert shutil.disk_usage(disk).total < 4 * 10**9, f"{disk} is not on a small disk."
    with (disk / "filler").open("ab", buffering=0) as file, suppress(OSError):
        os.posix_fallocate(file.fileno(), file.tell(), max(1, shutil.disk_usage(disk).free - leaving - 10**6))
        while shutil.disk_usage(disk).free > leaving:
            file.write(bytes(4096))
    return disk / "filler"
