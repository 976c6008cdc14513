"""Working folders that do not pile up when their owner is killed."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    """A new folder under `root`. Each has a lock beside it, which the OS drops when its process dies."""
    root.mkdir(parents=True, exist_ok=True)
    for abandoned in (path for path in root.iterdir() if path.is_dir()):
        with suppress(Timeout), FileLock(abandoned.with_suffix(".lock"), blocking=False):
            _remove(abandoned)
    descriptor, lock = tempfile.mkstemp(suffix=".lock", dir=root)
    os.close(descriptor)
    folder = Path(lock).with_suffix("")
    with FileLock(lock):
        folder.mkdir()
        try:
            yield folder
        finally:
            _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
