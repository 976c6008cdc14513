"""Measure memory against the limits of this process's cgroups. In a container, the host's figures mislead."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from .cgroups import OWN, ROOT, cgroup_folders, read_numbers

# The lines of memory.stat that the kernel cannot take back, as it can the page cache.
_HELD_IN_V1 = ("total_rss", "total_shmem")
_HELD_IN_V2 = ("anon", "shmem", "kernel_stack", "pagetables", "slab_unreclaimable", "sock")


@dataclass(frozen=True)
class MemoryLimit:
    """The most bytes that the processes of one cgroup may hold together."""

    folder: Path
    size: int

    def room(self) -> int:
        """Return how many more bytes fit, in memory and in swap. A page that processes share counts once."""
        stat = dict(line.split() for line in (self.folder / "memory.stat").read_text().splitlines())
        held = sum(int(stat.get(name, 0)) for name in (_HELD_IN_V2 if "anon" in stat else _HELD_IN_V1))
        return self.size - held + self._swap_room()

    def largest_process(self) -> int | None:
        """Return the id of the process that holds the most, or None while an ending process gives its memory back."""
        sizes = {}
        for folder in self.folder.glob("**/"):
            for pid in read_numbers(folder, "cgroup.procs"):
                if pages := read_numbers(Path(f"/proc/{pid}"), "statm"):
                    mapped, resident, in_files, *_ = pages
                    if not mapped:
                        return None
                    sizes[pid] = resident - in_files
        return max(sizes, key=sizes.__getitem__, default=None)

    def _swap_room(self) -> int:
        free = int(Path("/proc/meminfo").read_text().partition("SwapFree:")[2].split()[0]) * 1024
        with suppress(ValueError):  # the cgroup has no limit of its own on swap
            most, used = read_numbers(self.folder, "memory.swap.max", "memory.swap.current")
            return min(free, most - used)
        return free


def memory_limits(root: Path = ROOT, own: Path = OWN) -> list[MemoryLimit]:
    """Return the limits of this process's cgroup and its ancestors that are below the host's memory."""
    return [
        MemoryLimit(folder, size)
        for folder in cgroup_folders("memory", root, own)
        for size in read_numbers(folder, "memory.max", "memory.limit_in_bytes")
        if size < psutil.virtual_memory().total
    ]


def usable_memory() -> int:
    """Return the bytes of memory that this process's host or container has."""
    return min((limit.size for limit in memory_limits()), default=psutil.virtual_memory().total)
