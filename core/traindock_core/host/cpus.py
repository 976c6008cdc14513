"""Count the cores that this process may use. In a container, `os.cpu_count` gives the host's count instead."""

import os
import sys
from pathlib import Path

import psutil

from .cgroups import OWN, ROOT, cgroup_folders, read_numbers


def usable_cores() -> int:
    """Return the number of physical cores that this process can use, within its affinity and CPU quota."""
    allowed = os.cpu_count() or 1
    if sys.platform == "linux":
        allowed = len(os.sched_getaffinity(0))
    # Two threads on one physical core share its arithmetic units, and only contend for them.
    physical = psutil.cpu_count(logical=False) or allowed
    return min(allowed, physical, cgroup_cores() or allowed)


def cgroup_cores(root: Path = ROOT, own: Path = OWN) -> int | None:
    """Return the tightest CPU quota of this process's cgroup and its ancestors, in cores, or None."""
    cores = []
    for folder in cgroup_folders("cpu", root, own):
        match read_numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores.append(max(1, quota // period))
    return min(cores, default=None)
