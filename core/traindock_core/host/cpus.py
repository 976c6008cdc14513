"""Count the cores that this process may use. In a container, `os.cpu_count` gives the host's count instead."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil


def usable_cores() -> int:
    """Return the number of physical cores that this process can use, within its affinity and CPU quota."""
    allowed = os.cpu_count() or 1
    if sys.platform == "linux":
        allowed = len(os.sched_getaffinity(0))
    # Two threads on one physical core share its arithmetic units, and only contend for them.
    physical = psutil.cpu_count(logical=False) or allowed
    return min(allowed, physical, cgroup_cores() or allowed)


def cgroup_cores(root: Path = Path("/sys/fs/cgroup"), own: Path = Path("/proc/self/cgroup")) -> int | None:
    """Return the tightest CPU quota of this process's cgroup and its ancestors, in cores, or None."""
    try:
        memberships = [line.split(":", 2) for line in own.read_text().splitlines()]
    except OSError:
        return None
    quotas: list[float] = []
    for _, controllers, group in memberships:
        if not controllers:
            quotas += _quotas(root, group, ["cpu.max"])
        elif "cpu" in controllers.split(","):
            quotas += _quotas(root / "cpu", group, ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
    return max(1, math.floor(min(quotas))) if quotas else None


def _quotas(mount: Path, group: str, files: list[str]) -> Iterator[float]:
    relative = Path(group.lstrip("/"))
    for folder in (relative, *relative.parents):
        try:
            quota, period = " ".join((mount / folder / name).read_text() for name in files).split()
        except OSError:
            continue
        if quota not in ("max", "-1"):
            yield int(quota) / int(period)
