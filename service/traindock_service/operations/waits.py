"""Forecast how long a new job would wait for each device. It samples the queue, however long that is."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from traindock_core.entities import Job
from traindock_core.entities.hardware import Worker
from traindock_core.entities.spec import Spec
from traindock_core.scheduling.matching import can_run, hardware_of, pools, preference
from traindock_core.scheduling.shares import Shares
from traindock_core.store.backend import Backend

_SAMPLED = 200  # jobs, of all lanes together
_FEWEST_SAMPLED = 8  # of each lane
_PARTS_FOR_EACH_WORKER = 2  # in which the jobs that one sampled job stands for are dealt out

Seconds = Callable[[Job, Worker], float]


@dataclass(frozen=True)
class _Work:
    """A sampled job, how many it stands for, and the workers that could run it, the best first."""

    job: Job
    count: float
    workers: list[Worker]


def forecast_waits(
    backend: Backend, workers: Sequence[Worker], spec: Spec, priority: int, seconds: Seconds
) -> dict[str, float]:
    """Return, for each piece of hardware, when it will have done what is running and what would start first."""
    free_at = {hardware_of(worker): 0.0 for worker in workers}
    held = {job.id: job for job in backend.unscoped.records.find_all(Job, [one.job for one in workers if one.job])}
    progress = dict(zip(held, backend.journal.progress(list(held)), strict=True))
    for worker in workers:
        if (job := held.get(worker.job or "")) and job.status == "running":
            left = seconds(job, worker) - sum(attempt.seconds for attempt in job.attempts)
            free_at[hardware_of(worker)] = max(left, progress[job.id].eta_seconds or 0)
    for work in _ahead(backend, workers, spec, priority, seconds):
        _deal(work, free_at, seconds)
    return free_at


def _ahead(backend: Backend, workers: Sequence[Worker], spec: Spec, priority: int, seconds: Seconds) -> Iterator[_Work]:
    """Yield the project's own jobs that come first, and as much of each other project's as its share allows."""
    queues, project = _sample(backend, workers, priority), backend.project or ""
    mine = {hardware_of(worker) for worker in workers if can_run(worker, spec)}
    kinds = {worker.device.kind for worker in workers if hardware_of(worker) in mine}
    shares = Shares.read(backend, workers)

    def contested_seconds(work: _Work) -> float:
        """Return the device time that one of these jobs takes, if it competes with the new one."""
        rival = next((worker for worker in work.workers if hardware_of(worker) in mine), None)
        return seconds(work.job, rival) * work.job.device_count if rival else 0

    own = queues.pop(project, [])
    yield from own
    own_seconds = sum(work.count * contested_seconds(work) for work in own)
    for other, queue in queues.items():
        is_first = any(shares.turn(other, kind) <= shares.turn(project, kind) for kind in kinds)
        allowed, fewest = own_seconds, int(is_first)
        for work in queue:
            each = contested_seconds(work)
            if (count := min(work.count, max(fewest, math.ceil(allowed / each))) if each else 0) > 0:
                yield _Work(work.job, count, work.workers)
                allowed, fewest = allowed - count * each, 0


def _sample(backend: Backend, workers: Sequence[Worker], priority: int) -> dict[str, list[_Work]]:
    """Return each project's queue in order. The caller's has only the jobs with at least this priority."""
    queue, queues = backend.queue, defaultdict[str, list[_Work]](list)
    lanes = [(lane, size) for lane, size in queue.lanes() if any(can_run(worker, lane) for worker in workers)]
    for lane, size in lanes:
        count = queue.count(lane, priority) if lane.project == backend.project else size
        if not (sample := queue.sample(lane, count, max(_FEWEST_SAMPLED, _SAMPLED // len(lanes)))):
            continue
        spec = sample[0][0].spec
        if lane.device_count > 1:
            capable = next((pool for pool in pools(workers, spec) if len(pool) >= lane.device_count), [])
        else:
            capable = sorted((one for one in workers if can_run(one, lane)), key=lambda one: preference(one, spec))
        queues[lane.project] += [_Work(job, stands_for, capable) for job, stands_for in sample if capable]
    return {
        project: sorted(found, key=lambda work: (-work.job.handling.priority, work.job.id))
        for project, found in queues.items()
    }


def _deal(work: _Work, free_at: dict[str, float], seconds: Seconds) -> None:
    """Give the jobs, in equal parts, to whichever of their workers is free first."""
    parts = min(math.ceil(work.count), _PARTS_FOR_EACH_WORKER * len(work.workers))
    devices = {hardware_of(worker): worker for worker in reversed(work.workers)}
    soonest = [(free_at[key], -place, key) for place, key in enumerate(devices)]
    heapq.heapify(soonest)
    for _ in range(parts):
        team = [heapq.heappop(soonest) for _ in range(work.job.device_count)]
        start, _, last = team[-1]
        for _, place, key in team:
            free_at[key] = start + work.count / parts * seconds(work.job, devices[last])
            heapq.heappush(soonest, (free_at[key], place, key))
