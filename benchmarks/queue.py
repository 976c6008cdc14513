"""Measure what a long queue, many workers and many records cost."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import httpx
import psutil

from harness.cluster import KEY, Cluster
from harness.pictures import shape_files, write_files
from harness.servers import until
from traindock_core.entities import Handling, Job, now
from traindock_core.entities.hardware import DeviceInfo, Speed, Worker
from traindock_core.kinds import TrainSpec
from traindock_core.scheduling.dispatch import dispatch
from traindock_core.settings import Settings
from traindock_core.store import codec
from traindock_core.store.backend import Backend
from traindock_core.store.fleet import Fleet
from traindock_core.store.ids import new_id
from traindock_core.store.layout import mirror_key, stage_body

from .rig import print_table

_TURNS = 5
_REQUESTS = 16  # of each kind, in each turn
_IDLE_SECONDS = 30
_PROJECTS = ("default", "second", "third", "fourth")
_WORKERS = 1000


@dataclass(frozen=True)
class _Service:
    cluster: Cluster
    backend: Backend
    http: httpx.Client
    dataset: str
    fleet: Fleet  # whose leases outlast the benchmark


def main(lengths: str = "200,2000,10000,100000") -> None:
    """Requests and the idle keeper at several queue lengths, restarts and restores, and 1,000 simulated workers."""
    sizes = [int(one) for one in lengths.split(",")]
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        services = [running.enter_context(_service(Path(name, str(size)), size)) for size in sizes]
        rows = {name: _in_turns(services, measure) for name, measure in _REQUESTS_MEASURED.items()}
        rows["idle keeper, % of a core"] = _idle_keepers(services)
        _print("waiting jobs", sizes, rows)
        rows = {"restart with Redis intact, s": [_restart(one, empty=False) for one in services]}
        rows["restore to an empty Redis, s"] = [_restart(one, empty=True) for one in services]
        _print("records", sizes, rows)
        for one in services:
            one.cluster.keeper.stop()  # or it would place the jobs first
        long_enough = [(size, one) for size, one in zip(sizes, services, strict=True) if size > _WORKERS + 100]
        figures = [_placement(one) for _, one in long_enough]
        rows = {name: [one[name] for one in figures] for name in figures[0]} if figures else {}
        _print(f"{_WORKERS:,} workers, and waiting jobs", [size for size, _ in long_enough], rows)


@contextmanager
def _service(folder: Path, length: int) -> Iterator[_Service]:
    """Start a service with a full queue, a busy CPU worker, and an idle card that no job asks for."""
    folder.mkdir()
    with Cluster(folder, requests_per_second=10**6, max_queued_jobs=10**6) as cluster:
        backend, random = Backend(Settings.from_env(cluster.env())), Random(0)
        dataset = cluster.client.datasets.upload(write_files(folder / "shapes", shape_files(20))).wait().id
        fleet = Fleet(backend.redis, 86_400)
        fleet.heartbeat(_worker("idle", "cuda:0"))
        fleet.heartbeat(_worker("busy", "cpu"))
        fleet.reserve("elsewhere", "busy")
        print(f"Queueing {length:,} jobs...", file=sys.stderr)
        # Straight into Redis and the bucket's folder, as a sync for each would take most of an hour.
        for start in range(0, length, 1000):
            with backend.redis.pipeline(transaction=False) as pipe:
                for number in range(start, min(length, start + 1000)):
                    job = Job(
                        id=new_id("job"),
                        revision=1,
                        project=random.choice(_PROJECTS),
                        spec=TrainSpec(dataset=dataset, device="cpu", epochs=random.randint(1, 8), seed=number),
                        handling=Handling(priority=random.randint(-5, 5), max_wait_seconds=random.choice([None, 1e6])),
                    )
                    stage_body(pipe, Job, None, job, body := codec.encode(job))
                    (path := folder / "bucket" / mirror_key(Job.noun, job.id, 1)).parent.mkdir(parents=True)
                    path.write_bytes(body)
                pipe.execute()
        with httpx.Client(base_url=cluster.url, headers={"Authorization": f"Bearer {KEY}"}, timeout=60) as http:
            yield _Service(cluster, backend, http, dataset, fleet)


def _worker(name: str, device: str, gflops: float = 100) -> Worker:
    kind = device.partition(":")[0]
    info = DeviceInfo(id=device, kind=kind, name=kind, memory_bytes=24 * 10**9, precisions=("fp32",), versions={})
    speed = Speed(training_gflops=gflops)
    return Worker(name=name, instance=new_id("run"), host=name, device=info, started_at=now(), speed=speed)


def _milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def _submits(service: _Service, submitters: int = 1) -> list[float]:
    ids = []

    def submit() -> None:
        answer = service.http.post("/v1/jobs", json={"dataset": service.dataset, "device": "cpu"})
        ids.append(answer.raise_for_status().json()["id"])

    with ThreadPoolExecutor(submitters) as pool:
        times = list(pool.map(_milliseconds, [submit] * _REQUESTS))
    for id in ids:  # so that the queue keeps its length
        service.http.post(f"/v1/jobs/{id}/cancel").raise_for_status()
    return times


def _reads(path: str, service: _Service) -> list[float]:
    return [_milliseconds(lambda: service.http.get(path).raise_for_status()) for _ in range(_REQUESTS)]


def _estimates(service: _Service) -> list[float]:
    ask = partial(service.http.post, "/v1/estimates", json={"dataset": service.dataset, "priority": -5})
    return [_milliseconds(lambda: ask().raise_for_status()) for _ in range(_REQUESTS)]


_REQUESTS_MEASURED: dict[str, Callable[[_Service], list[float]]] = {
    "submit, ms": _submits,
    "submit with 8 submitters, ms": partial(_submits, submitters=8),
    "`/metrics`, ms": partial(_reads, "/metrics"),
    "`/v1/workers`, ms": partial(_reads, "/v1/workers"),
    "an estimate, ms": _estimates,
}


def _in_turns(services: Sequence[_Service], measure: Callable[[_Service], list[float]]) -> list[float]:
    turns = [[measure(one) for one in services] for _ in range(_TURNS)]
    return [statistics.median(time for turn in of_one for time in turn) for of_one in zip(*turns, strict=True)]


def _idle_keepers(services: Sequence[_Service]) -> list[float]:
    keepers = [psutil.Process(one.cluster.keeper.popen.pid) for one in services]
    for keeper in keepers:
        keeper.cpu_percent()
    time.sleep(_IDLE_SECONDS)
    return [keeper.cpu_percent() for keeper in keepers]


def _restart(service: _Service, *, empty: bool) -> float:
    """Return the seconds from a new keeper's start, on a Redis that has restarted or been emptied, to `/readyz`."""
    cluster = service.cluster
    cluster.keeper.stop()
    if empty:
        service.backend.redis.flushall()
    else:
        cluster.redis.stop()
    started = time.perf_counter()
    if not empty:
        cluster.redis.start()
    cluster.keeper.start()
    until(lambda: time.sleep(0.15) or service.http.get("/readyz").is_success, 1800)  # type: ignore[func-returns-value]
    seconds = time.perf_counter() - started
    cluster.keeper.kill()  # before its clean-up of the bucket disturbs the next measurement
    return seconds


def _placement(service: _Service) -> dict[str, float]:
    backend, fleet, random = service.backend, service.fleet, Random(0)
    backend.fleet = fleet
    for number in range(_WORKERS):
        fleet.heartbeat(replace(_worker(f"w{number}", "cpu", random.uniform(50, 500)), hardware=f"h{number}"))
    all_at_once = _milliseconds(partial(dispatch, backend))
    workers = fleet.workers()
    if idle := [worker.name for worker in workers if not worker.job]:
        raise SystemExit(f"{len(idle)} workers got no job.")
    one_freed = []
    for worker in random.sample(workers, _REQUESTS):
        fleet.release(str(worker.job), worker.name)
        one_freed.append(_milliseconds(partial(dispatch, backend)))
    return {
        "giving each a job, ms": all_at_once,
        "refilling one of them, ms": statistics.median(one_freed),
        "submit while all are busy, ms": statistics.median(_submits(service)),
    }


def _print(heading: str, sizes: Sequence[int], rows: dict[str, list[float]]) -> None:
    print_table(
        (heading, *(f"{size:,}" for size in sizes), "last against first"),
        ((name, *(f"{one:,.1f}" for one in row), f"{row[-1] / row[0]:.2f}×") for name, row in rows.items()),
    )
    print(flush=True)
