"""Run commands under a real memory limit, in a new cgroup inside this process's own."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from traindock_core.host.cgroups import cgroup_folders

from .servers import until


def own_memory_cgroup() -> Path | None:
    """Return this process's cgroup, if it may make others in it. In version 2, a cgroup with processes may not."""
    own = next(cgroup_folders("memory"), None)
    return own if own and os.access(own / "memory.limit_in_bytes", os.W_OK) else None


needs_cgroup = pytest.mark.skipif(
    not own_memory_cgroup() or psutil.swap_memory().total > 0, reason="it needs root, cgroup v1 and no swap"
)


class MemoryCgroup:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.prefix = ["sh", "-c", 'echo $$ >"$0" && exec "$@"', str(folder / "cgroup.procs")]

    def kernel_kills(self) -> int:
        """Return how many processes the kernel has killed. In Kubernetes, the first would have ended them all."""
        return int((self.folder / "memory.oom_control").read_text().partition("oom_kill ")[2].split()[0])


@contextmanager
def memory_cgroup(size: int) -> Iterator[MemoryCgroup]:
    """Yield a cgroup of `size` bytes, and remove it when its processes have ended."""
    own = own_memory_cgroup()
    assert own
    folder = own / f"traindock-{secrets.token_hex(4)}"
    folder.mkdir()
    try:
        (folder / "memory.limit_in_bytes").write_text(str(size))
        yield MemoryCgroup(folder)
    finally:
        until(lambda: not (folder / "cgroup.procs").read_text())
        folder.rmdir()
