"""Create temporary folders that are cleaned up even if their process is killed."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_OWN_NAME = re.compile("traindock-[0-9a-f]{16}")  # `root` may hold other people's folders too


@contextmanager
def scratch_folder(root: Path) -> Iterator[Path]:
    """Yield a new folder under `root` and remove it afterwards. First remove folders of dead processes.

    Each folder has a lock file beside it. The OS releases the lock when the process dies.
    """
    root.mkdir(parents=True, exist_ok=True)
    for abandoned in (path for path in root.iterdir() if _OWN_NAME.fullmatch(path.name)):
        with suppress(Timeout, PermissionError), FileLock(abandoned.with_suffix(".lock"), blocking=False):
            _remove(abandoned)
    folder = root / f"traindock-{secrets.token_hex(8)}"
    with FileLock(folder.with_suffix(".lock")):
        folder.mkdir()
        try:
            yield folder
        finally:
            _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
