"""Say which workers can run a job, alone or together, and which of them suit it best."""

import ipaddress
from collections import defaultdict
from collections.abc import Iterable

from ..entities.hardware import Worker
from ..entities.lanes import Lane
from ..entities.spec import TEAM_KINDS, Spec

_ALIKE_IN_A_TEAM = ("traindock", "torch", "timm")


def can_run(worker: Worker, job: Spec | Lane) -> bool:
    """Return whether the worker offers all that a job, or each job of a lane, requires."""
    return all(value in worker.offers(option) for option, value in job.requirements.items())


def preference(worker: Worker, spec: Spec) -> tuple[bool, float, str]:
    """Return a sort key that puts the best worker for a job first. A job that cannot use a card leaves it free."""
    return worker.device.is_accelerator and not spec.uses_accelerator, -worker.speed.training_gflops, worker.name


def hardware_of(worker: Worker) -> str:
    """Return a key that is the same for all workers that share one physical device."""
    return worker.hardware or worker.name


def pools(workers: Iterable[Worker], spec: Spec) -> list[list[Worker]]:
    """Group the workers that could train a job together, with one for each device. The fastest come first."""
    groups: defaultdict[object, dict[str, Worker]] = defaultdict(dict)
    for worker in sorted(workers, key=lambda one: preference(one, spec)):
        if worker.peer_address and worker.device.kind in TEAM_KINDS and can_run(worker, spec):
            reach = worker.host if ipaddress.ip_address(worker.peer_address).is_loopback else None
            # What follows a plus names the build, such as 2.14.1+cpu.
            versions = (worker.device.versions.get(name, "").partition("+")[0] for name in _ALIKE_IN_A_TEAM)
            groups[worker.device.kind, reach, *versions].setdefault(hardware_of(worker), worker)
    return [list(group.values()) for group in groups.values()]
