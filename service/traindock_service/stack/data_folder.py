"""The folder that the embedded stack keeps everything in."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from traindock_core.errors import Conflict, TraindockError
from traindock_core.host.disk_space import Ballast
from traindock_core.settings import KEY_FILE, STACK_FILE, Settings

_LOCK = "stack.lock"
# What a stack would replace or truncate, and what shows that a stack has run here before.
_REPLACED = (STACK_FILE, _LOCK, "redis/*", "logs/api.log*", "logs/redis.log*", "logs/worker-*.log*")
_SIGNS_OF_USE = ("bucket/id", "logs/keeper.log")


@contextmanager
def take_data_folder(settings: Settings) -> Iterator[None]:
    """Hold the data folder for one stack. A new stack refuses a folder where it would replace others' files."""
    folder, ballast = settings.data_dir, Ballast(settings.data_dir)
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not ballast.path.exists() and not any((folder / sign).exists() for sign in _SIGNS_OF_USE):
                _refuse_foreign_files(folder)
            ballast.release_if_needed()
            ballast.path.touch()
            (folder / "logs").mkdir(exist_ok=True)
            held.enter_context(FileLock(folder / _LOCK, blocking=False))
        except Timeout:
            raise Conflict(
                "already_up", f"A stack is already running from {folder}. Use it, or stop it first."
            ) from None
        except OSError as error:
            raise TraindockError("bad_data_dir", f"Cannot keep data in {folder}: {error.strerror}.") from None
        ballast.refill(settings.min_free_mb)
        (folder / STACK_FILE).unlink(missing_ok=True)
        yield


def stored_key(folder: Path) -> str:
    """Return the first API key, which is made if the folder has none."""
    path = folder / KEY_FILE
    if not path.exists():
        write_private(path, f"td_{secrets.token_urlsafe(32)}\n")
    return path.read_text().strip()


def write_private(path: Path, text: str) -> None:
    """Write a file whole, so that only its owner can read it."""
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with open(partial, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise TraindockError("bad_data_dir", f"Cannot write {path}: {error.strerror}.") from None


def _refuse_foreign_files(folder: Path) -> None:
    for path in (path for pattern in _REPLACED for path in folder.glob(pattern) if path.stat().st_size):
        raise TraindockError(
            "bad_data_dir",
            f"{folder} already holds {path.relative_to(folder)}, which is not Traindock's. Nothing was changed. "
            f"Give Traindock a data folder of its own, such as {folder / 'traindock'}.",
        )
