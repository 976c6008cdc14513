"""Say in words what a queued job is waiting for."""

from collections.abc import Sequence

from ..entities import Job
from ..entities.hardware import Worker
from ..entities.spec import RUNTIMES
from ..options import AUTO
from .matching import can_run, hardware_of, pools

_MOST_NAMED = 8


def waiting_for(job: Job, workers: Sequence[Worker]) -> str:
    """Describe what a queued job is waiting for, given that its dataset is ready."""
    spec, lane = job.spec, job.lane
    capable = [worker for worker in workers if can_run(worker, lane)]
    if capable and job.device_count > 1:
        return _waiting_for_team(job, capable)
    if capable:
        ahead = {hardware_of(worker): worker.job for worker in workers if worker.job not in (None, job.id)}
        turns = [f"{w.name}, after {ahead[hardware_of(w)]}" if hardware_of(w) in ahead else w.name for w in capable]
        return f"its turn on {_some(turns, ' or ')}"
    needs = [f"{option} {value}" for option, value in spec.requirements.items() if value not in (AUTO, "torch", "CPU")]
    who = "a worker" if job.device_count == 1 else f"{job.device_count} workers"
    lacks_extra = spec.runtime not in RUNTIMES and not any(spec.runtime in w.runtimes for w in workers)
    extra = " (the extra `deploy`)" if lacks_extra else ""
    return f"{who} with {' and '.join(needs) or 'runtime torch'}{extra}; online: {describe_workers(workers)}"


def describe_workers(workers: Sequence[Worker]) -> str:
    """Describe the workers with their devices, runtimes and precisions, for use in a message."""
    offers = [
        f"{w.name} ({w.device.id}, {' and '.join(w.runtimes)}: {', '.join(w.device.precisions)})" for w in workers
    ]
    return _some(offers, ", ") or "none"


def _waiting_for_team(job: Job, capable: Sequence[Worker]) -> str:
    count, groups = job.device_count, pools(capable, job.spec)
    if pool := next((one for one in groups if len(one) >= count), None):
        return f"its turn on {count} of {_some([worker.name for worker in pool], ', ')}"
    largest = max(map(len, groups), default=0)
    wanted = f"{count} workers that can train together; of those online, {largest} can"
    if len(capable) < count:
        return wanted
    if len(set(map(hardware_of, capable))) < count:
        return f"{wanted}. Workers that share a device count once"
    return (
        f"{wanted}. They need the same kind of device, cpu or cuda, and the same versions of Traindock, torch and "
        "timm. On different hosts, each needs a TRAINDOCK_PEER_ADDRESS that is not loopback"
    )


def _some(items: Sequence[str], separator: str) -> str:
    more = [f"{len(items) - _MOST_NAMED:,} more"] if len(items) > _MOST_NAMED else []
    return separator.join([*items[:_MOST_NAMED], *more])
