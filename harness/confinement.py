"""Run a command that kills processes and fills disks, where it cannot do that to the machine. It needs root."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import psutil

from traindock_core.host.memory import usable_memory

from .cgroups import memory_cgroup, own_memory_cgroup

# The namespaces end with their first process, which ends with `unshare`, which ends with its parent.
_UNSHARE = ("setpriv", "--pdeathsig", "KILL", "unshare", "--pid", "--fork", "--kill-child", "--mount", "--mount-proc")
# The shell stays as the first process, to reap orphans. The disk's file has no name, so nothing can leave it behind.
_START = 'mount -o loop "$0" "$TMPDIR" && rm "$0" && mount -t tmpfs -o size=256m tmpfs /dev/shm && "$@"; exit'


def refusal(memory_bytes: int, disk_bytes: int) -> str | None:
    """Return why a command cannot be confined to these sizes here, or None if it can."""
    if sys.platform != "linux" or not all(map(shutil.which, ("setpriv", "unshare", "mkfs.ext4"))):
        return "It needs Linux, with util-linux and e2fsprogs."
    if subprocess.run([*_UNSHARE, "true"], capture_output=True).returncode or not Path("/dev/loop-control").exists():
        return "It needs root, with PID and mount namespaces and loop devices."
    if not own_memory_cgroup() and usable_memory() > memory_bytes:
        return f"It needs a memory limit. Run it under `systemd-run --scope -p MemoryMax={memory_bytes}`."
    if psutil.virtual_memory().available < 1.2 * memory_bytes:
        return f"It needs {1.2 * memory_bytes / 1e9:.1f} GB of free memory."
    if shutil.disk_usage(tempfile.gettempdir()).free < 2 * disk_bytes:
        return f"It needs {2 * disk_bytes / 1e9:.1f} GB free in {tempfile.gettempdir()}. TMPDIR names another folder."
    return None


def run_confined(command: Sequence[str], memory_bytes: int, disk_bytes: int) -> int:
    """Run a command with its own processes, mounts and memory limit, and return its exit status.

    Its temporary folder is a disk of `disk_bytes`. Any tmpfs that it mounts counts as its memory.
    """
    if reason := refusal(memory_bytes, disk_bytes):
        raise SystemExit(f"This runs only where it can be confined. {reason}")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as held:
        with (image := Path(folder, "disk.img")).open("wb") as file:
            file.truncate(disk_bytes)
        subprocess.run(["mkfs.ext4", "-q", "-m", "0", "-O", "^has_journal", image], check=True)
        limited = held.enter_context(memory_cgroup(memory_bytes)).prefix if own_memory_cgroup() else []
        (mount := Path(folder, "mnt")).mkdir()
        return subprocess.run(
            [*limited, *_UNSHARE, "sh", "-c", _START, str(image), *command],
            env=os.environ | {"TMPDIR": str(mount)},
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # a signal to its own group would otherwise reach out of the namespace
        ).returncode


def is_confined() -> bool:
    """Return whether this process is the command of `run_confined`."""
    return os.getppid() == 1 and os.path.ismount(tempfile.gettempdir())
