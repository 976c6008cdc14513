"""Decide which waiting job goes to which idle workers. Nothing here reads or writes Redis."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..entities import Job
from ..entities.hardware import Worker
from ..entities.spec import Spec
from ..kinds import TrainSpec
from ..planning.memory import estimate_job_memory
from .matching import can_run, hardware_of, pools, preference
from .shares import Shares


@dataclass(order=True)
class _Front:
    """The first job of a lane, which sorts by priority and then by age."""

    order: tuple[int, str]
    job: Job = field(compare=False)
    rest: Iterator[Job] = field(compare=False)


def place(
    lanes: Iterable[Iterable[Job]], workers: Sequence[Worker], shares: Shares
) -> Iterator[tuple[Job, list[Worker]]]:
    """Pair jobs with idle workers. Projects take turns by their shares, and each one's jobs go by priority and age.

    A lane is read only as far as its jobs can start, and one that no worker can run blocks no other. A job that needs
    more workers than are idle keeps those few from the jobs behind it, so that it cannot starve. Nothing of that
    outlasts the call, so two such jobs cannot each hold what the other lacks.
    """
    idle = _IdleWorkers(workers)
    fronts: defaultdict[str, list[_Front]] = defaultdict(list)
    for lane in lanes:
        _advance(fronts, iter(lane))
    turns: list[tuple[tuple[Any, ...], str]] = [((), project) for project in sorted(fronts)]
    while turns and idle:
        last_turn, project = heapq.heappop(turns)
        if not (team := _next_team(fronts[project], idle)):
            continue
        job, kind = fronts[project][0].job, team[0].device.kind
        turn = (*shares.turn(project, kind), job.id)
        heapq.heappush(turns, (turn, project))
        if turn != last_turn:  # another project may now come first
            continue
        if len(team) < job.device_count:
            # Only the project with the least recent use would get the rest, so for any other they would idle in vain.
            offers = {one: _next_team(own, idle) for one, own in fronts.items()}
            rivals = [project, *(one for one, offer in offers.items() if offer and offer[0].device.kind == kind)]
            project = min(rivals, key=lambda one: shares.recent_seconds.get((one, kind), 0))
            job, team = fronts[project][0].job, offers[project]
        front = heapq.heappop(fronts[project])
        idle.take(team)
        shares.held[project, kind] += len(team)
        if len(team) == job.device_count:
            # Each takes its device's lock in this order, so two teams can never wait for each other's.
            yield job, sorted(team, key=hardware_of)
            if idle:
                _advance(fronts, front.rest)


def idle_workers(workers: Sequence[Worker]) -> list[Worker]:
    """Return the workers whose device is free, of their own job and of any other worker's."""
    taken = {hardware_of(worker) for worker in workers if worker.busy}
    return [worker for worker in workers if hardware_of(worker) not in taken]


def _next_team(own: list[_Front], idle: "_IdleWorkers") -> list[Worker]:
    """Return the workers for a project's first job that has any, and drop the lanes before it."""
    while own and not (team := idle.best_for(own[0].job)):
        heapq.heappop(own)
    return team if own else []


def _advance(fronts: defaultdict[str, list[_Front]], lane: Iterator[Job]) -> None:
    if job := next(lane, None):
        heapq.heappush(fronts[job.project], _Front((-job.handling.priority, job.id), job, lane))


class _IdleWorkers:
    """The workers that are left in one round of placement. They are sorted once for each set of needs."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        self._online, self._idle = workers, idle_workers(workers)
        self._free = set(map(hardware_of, self._idle))
        self._capable: dict[object, deque[Worker]] = {}
        self._pools: dict[object, list[list[Worker]]] = {}
        self._memory: dict[object, int] = {}

    def __bool__(self) -> bool:
        return bool(self._free)

    def take(self, workers: Iterable[Worker]) -> None:
        self._free -= set(map(hardware_of, workers))

    def best_for(self, job: Job) -> list[Worker]:
        """Return the workers that a job would get, or else the few that it should keep while it waits for more."""
        spec = job.spec
        needs = (*spec.requirements.items(), spec.uses_accelerator)
        if job.device_count > 1:
            if needs not in self._pools:
                self._pools[needs] = pools(self._online, spec)
            return self._team(self._pools[needs], job.device_count)
        if needs not in self._capable:
            able = (worker for worker in self._idle if can_run(worker, spec))
            self._capable[needs] = deque(sorted(able, key=lambda worker: preference(worker, spec)))
        capable = self._capable[needs]
        while capable and hardware_of(capable[0]) not in self._free:
            capable.popleft()
        # A worker with too little memory comes last. It can still run the job, with each batch in micro-batches.
        roomy = (worker for worker in capable if hardware_of(worker) in self._free and self._fits(spec, worker))
        return [next(roomy, capable[0])] if capable else []

    def _team(self, candidates: Sequence[Sequence[Worker]], count: int) -> list[Worker]:
        large_enough = (pool for pool in candidates if len(pool) >= count)
        teams = [[worker for worker in pool if hardware_of(worker) in self._free][:count] for pool in large_enough]
        return next((team for team in teams if len(team) == count), teams[0] if teams else [])

    def _fits(self, spec: Spec, worker: Worker) -> bool:
        device = worker.device
        if not isinstance(spec, TrainSpec) or device.memory_bytes is None:
            return True
        if (key := (spec, device.kind, device.best_precision.value, device.precisions)) not in self._memory:
            self._memory[key] = estimate_job_memory(spec, device)
        return self._memory[key] <= device.memory_bytes
