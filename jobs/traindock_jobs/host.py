"""This process and its CPU, whichever framework computes on them."""

import ctypes
import platform
import re
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil

from traindock_core import __version__

_M_TRIM_THRESHOLD = -1
_M_MMAP_MAX = -4


def keep_freed_memory() -> None:
    """glibc hands every large tensor back to the kernel when it is freed, so each step faults the same
    pages in again. Other C libraries are left alone."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def cpu_name() -> str:
    return proc_field("cpuinfo", "model name") or platform.processor() or platform.machine()


def take_peak_resident_memory() -> int:
    """The most since the last call, where the system lets the mark be reset."""
    if high_water := proc_field("self/status", "VmHWM"):
        with suppress(OSError):
            Path("/proc/self/clear_refs").write_text("5")
        return int(high_water.split()[0]) * 1024
    memory = psutil.Process().memory_info()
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
