"""Show that a job advances while files arrive in a folder, whichever process on this host fetches them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..reporting.monitor import REPORT_SECONDS


@contextmanager
def reporting_growth(folder: Path, report: Callable[[], None]) -> Iterator[None]:
    """Call `report` whenever a file under the folder has grown. A stalled download stays silent, and so is ended."""
    done = threading.Event()

    def watch() -> None:
        largest: dict[Path, int] = {}  # so that a download which starts over again and again does not count
        while not done.wait(REPORT_SECONDS):
            with suppress(OSError):  # a finished file is renamed
                for path in folder.rglob("*"):
                    if (size := path.lstat().st_size) > largest.get(path, 0):
                        largest[path] = size
                        report()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
