"""Which waiting job goes to which idle worker. Pure functions."""

from collections.abc import Iterable, Iterator, Sequence

from .entities import Job
from .hardware import Worker
from .spec import AUTO, TrainSpec


def place(jobs: Iterable[Job], workers: Sequence[Worker]) -> Iterator[tuple[Job, Worker]]:
    """Pair jobs, in the order given, with idle workers. One that fits nowhere holds up no other."""
    idle = sorted((worker for worker in workers if not worker.busy), key=_preference)
    waiting = iter(jobs)
    while idle and (job := next(waiting, None)):
        if worker := next((worker for worker in idle if can_run(worker, job.spec)), None):
            idle.remove(worker)
            yield job, worker


def can_run(worker: Worker, spec: TrainSpec) -> bool:
    device = worker.device
    wanted = spec.device in (AUTO, device.kind, device.id, f"worker:{worker.name}")
    return wanted and spec.precision in (AUTO, *device.precisions)


def waiting_for(job: Job, workers: Sequence[Worker]) -> str:
    """Why a job whose dataset is ready has not started."""
    spec = job.spec
    if capable := [worker for worker in workers if can_run(worker, spec)]:
        return "its turn on " + " or ".join(
            f"{w.name}, after {w.job}" if w.job not in (None, job.id) else w.name for w in capable
        )
    needs = [f"{option} {value}" for option in ("device", "precision") if (value := getattr(spec, option)) != AUTO]
    wanted = f"a worker with {' and '.join(needs)}" if needs else "a worker"
    online = ", ".join(f"{w.name} ({w.device.id}: {', '.join(w.device.precisions)})" for w in workers)
    return f"{wanted}; online: {online or 'none'}"


def _preference(worker: Worker) -> tuple[bool, int, str]:
    return worker.device.kind == "cpu", -worker.device.memory_bytes, worker.name
