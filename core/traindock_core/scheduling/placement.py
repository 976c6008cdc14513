"""Decide which waiting job goes to which idle worker. These functions have no side effects."""

from collections.abc import Iterable, Iterator, Sequence

from ..entities import Job
from ..entities.hardware import Worker
from ..entities.spec import Spec
from ..kinds import TrainSpec
from ..options import AUTO
from ..planning.memory import estimate_job_memory


def place(jobs: Iterable[Job], workers: Sequence[Worker]) -> Iterator[tuple[Job, Worker]]:
    """Pair jobs, in the order given, with idle workers. A job that no worker can run does not block the others."""
    taken = {hardware_of(worker) for worker in workers if worker.busy}
    idle = [worker for worker in workers if hardware_of(worker) not in taken]
    waiting = iter(jobs)
    while idle and (job := next(waiting, None)):
        if capable := [worker for worker in idle if can_run(worker, job.spec)]:
            chosen = min(capable, key=lambda worker: preference(worker, job.spec))
            idle = [worker for worker in idle if hardware_of(worker) != hardware_of(chosen)]
            yield job, chosen


def can_run(worker: Worker, spec: Spec) -> bool:
    """Return whether the worker offers all that the job requires."""
    return all(value in worker.offers(option) for option, value in spec.requirements.items())


def preference(worker: Worker, spec: Spec) -> tuple[bool, float, str]:
    """Return a sort key that puts the best worker for a job first.

    A worker with too little memory comes last. It can still run the job, with each batch split into micro-batches.
    """
    if not spec.uses_accelerator:
        return worker.device.is_accelerator, -worker.speed.training_gflops, worker.name
    memory = worker.device.memory_bytes
    cramped = isinstance(spec, TrainSpec) and memory is not None and estimate_job_memory(spec, worker.device) > memory
    return cramped, -worker.speed.training_gflops, worker.name


def waiting_for(job: Job, workers: Sequence[Worker]) -> str:
    """Describe what a queued job is waiting for, given that its dataset is ready."""
    spec = job.spec
    if capable := [worker for worker in workers if can_run(worker, spec)]:
        ahead = {hardware_of(worker): worker.job for worker in workers if worker.job not in (None, job.id)}
        return "its turn on " + " or ".join(
            f"{w.name}, after {ahead[hardware_of(w)]}" if hardware_of(w) in ahead else w.name for w in capable
        )
    needs = [f"{option} {value}" for option, value in spec.requirements.items() if value not in (AUTO, "torch", "CPU")]
    wanted = f"a worker with {' and '.join(needs)}" if needs else "a worker with runtime torch"
    extra = (
        " (the extra `deploy`)"
        if spec.runtime == "openvino" and not any(spec.runtime in w.runtimes for w in workers)
        else ""
    )
    return f"{wanted}{extra}; online: {describe_workers(workers)}"


def describe_workers(workers: Iterable[Worker]) -> str:
    """Describe the workers with their devices, runtimes and precisions, for use in a message."""
    offers = (
        f"{w.name} ({w.device.id}, {' and '.join(w.runtimes)}: {', '.join(w.device.precisions)})" for w in workers
    )
    return ", ".join(offers) or "none"


def hardware_of(worker: Worker) -> str:
    """Return a key that is the same for all workers that share one physical device."""
    return worker.hardware or worker.name
