"""Define the lanes of the queue. Placement reads the front of each lane, and so never the whole queue.

So its cost grows with the number of lanes and of workers, and not with the number of waiting jobs.
"""

import json
from dataclasses import dataclass
from typing import Self

PREFIX = "lane:"


@dataclass(frozen=True)
class Lane:
    """A lane holds one project's queued jobs that have the same needs. If its first job cannot start, none can."""

    project: str
    requirements: dict[str, str]
    device_count: int
    awaited_dataset: str | None
    is_of_comparisons: bool

    @property
    def name(self) -> str:
        """Return the name of the ranking that holds the lane's jobs."""
        return PREFIX + json.dumps(list(vars(self).values()))

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the lane that has this name."""
        return cls(*json.loads(name.removeprefix(PREFIX)))

    @property
    def device(self) -> str:
        """Return the device that the jobs ask for, or "worker" if they name a worker."""
        return "worker" if (device := self.requirements["device"]).startswith("worker:") else device
