"""Find the control groups that limit this process, in version 1 or 2 of Linux's interface."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

ROOT = Path("/sys/fs/cgroup")
OWN = Path("/proc/self/cgroup")


def cgroup_folders(controller: str, root: Path = ROOT, own: Path = OWN) -> Iterator[Path]:
    """Yield the folders of this process's cgroup and of its ancestors. A container may see only the last of them."""
    with suppress(OSError):
        for line in own.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                mount, relative = root / controller if controllers else root, Path(group.lstrip("/"))
                yield from (mount / folder for folder in (relative, *relative.parents))


def read_numbers(folder: Path, *names: str) -> list[int]:
    """Return the numbers in those of a cgroup's files that exist. "max" and -1 mean no limit, and are left out."""
    words = []
    for name in names:
        with suppress(OSError):
            words += (folder / name).read_text().split()
    return [int(word) for word in words if word.isdigit()]
