"""This process and its CPU, whichever framework computes on them."""

import ctypes
import os
import platform
import re
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil

from traindock_core import __version__

_M_TRIM_THRESHOLD = -1
_M_MMAP_MAX = -4
_MOST_OPEN_FILES = 10_240  # which macOS allows too


def keep_freed_memory() -> None:
    """glibc hands every large tensor back to the kernel when it is freed, so each step faults the same
    pages in again. Other C libraries are left alone."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def held_memory() -> int:
    """Return this process's resident bytes, after glibc has handed back all that was freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    return int(psutil.Process().memory_info().rss)


def cpu_physical_id() -> str:
    """Return a name for the cores that this process may use. Workers that are pinned to others need not take turns."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        if len(cores) != os.cpu_count():
            return f"cpu-{zlib.crc32(str(cores).encode()):08x}"
    return "cpu"


def cpu_name() -> str:
    return proc_field("cpuinfo", "model name") or platform.processor() or platform.machine()


def take_peak_resident_memory(pid: int | None = None) -> int:
    """The most in this or another process since the last call, where the system lets the mark be reset."""
    if high_water := proc_field(f"{pid or 'self'}/status", "VmHWM"):
        with suppress(OSError):
            Path(f"/proc/{pid or 'self'}/clear_refs").write_text("5")
        return int(high_water.split()[0]) * 1024
    memory = psutil.Process(pid).memory_info()
    return int(getattr(memory, "peak_wset", memory.rss))


def library_versions(*packages: str) -> dict[str, str]:
    installed = {name: version(name) for name in (*packages, "pillow", "numpy")}
    return {"traindock": __version__, "python": platform.python_version(), **installed}


def proc_field(file: str, name: str) -> str | None:
    try:
        match = re.search(rf"^(?:{name})\s*:\s*(.+)$", Path("/proc", file).read_text(), re.MULTILINE)
    except OSError:
        return None
    return match[1] if match else None


def limit_memory(size: int) -> None:
    """On Linux, past this an allocation fails, where otherwise the system might kill some other process."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (size if hard < 0 else min(size, hard), hard))


def allow_many_open_files() -> None:
    """Raise the limit on open files, which some systems set as low as 256. A job keeps cached files open."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def wait_for_idle_cpu(seconds: float, waiting: Callable[[], None]) -> float | None:
    """Before timing anything: a worker whose job has just ended is loading its next child, for one thing.

    Returns the cores that others keep busy, if they do not stop within `seconds`.
    """
    cores, deadline = psutil.cpu_count() or 1, time.monotonic() + seconds
    while (busy := psutil.cpu_percent(0.5) / 100 * cores) > max(0.4, 0.1 * cores):
        if time.monotonic() > deadline:
            return round(busy, 1)
        waiting()
    return None
