"""Say whose turn it is, when several projects wait for the same kind of device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from ..entities.hardware import Worker
from ..store import recent_use
from ..store.backend import Backend


@dataclass
class Shares:
    """The shares hold what each project has now, and has had lately. Both are by project and kind of device."""

    held: Counter[tuple[str, str]] = field(default_factory=Counter)
    recent_seconds: dict[tuple[str, str], float] = field(default_factory=dict)

    @classmethod
    def read(cls, backend: Backend, workers: Sequence[Worker]) -> Self:
        """Return the present shares of these workers."""
        projects = backend.queue.projects_of({worker.job for worker in workers if worker.job})
        held = Counter((projects[one.job], one.device.kind) for one in workers if one.job and one.job in projects)
        return cls(held, recent_use.read(backend.redis))

    def turn(self, project: str, kind: str) -> tuple[int, float]:
        """Return a sort key that puts first the project with the fewest such devices, and then the least recent use.

        Recent use alone would give a newcomer every worker, until it had used as much as the others.
        """
        return self.held[project, kind], self.recent_seconds.get((project, kind), 0)
