import csv
import hashlib
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import psutil
from redis import Redis

from harness.cluster import Cluster
from harness.pictures import shape_files, write_files
from harness.servers import AWS, Process, S3Server, until
from traindock import Client, Conflict, Job, TraindockError
from traindock.jobs import FINAL
from traindock.transport import TRANSIENT
from traindock_core.backend import Backend
from traindock_core.entities import Model
from traindock_core.settings import Settings

from .rig import print_table

T = TypeVar("T")

SMALL: dict[str, Any] = {"model": "resnet18", "image_size": 32}
SPECS: list[dict[str, Any]] = [
    {"strategy": "head", "epochs": 60, "batch_size": 2},
    {"strategy": "head", "epochs": 80, "batch_size": 3, "early_stopping": 70, "optimizer": "sgd"},
    {"strategy": "top", "epochs": 6, "batch_size": 8},
    {"strategy": "full", "epochs": 3, "batch_size": 8},
    {"preset": "plain", "epochs": 12, "batch_size": 8},
]
# Attempts are many, since every fault here is another's doing and none is the job's.
SETTINGS = {"lease_seconds": 4, "checkpoint_seconds": 1, "max_attempts": 100, "threads": 1, "sweep_seconds": 20}
_SECONDS_TO_SETTLE = 600


class Faults:
    """Each method is one fault, and leaves everything running again."""

    def __init__(self, cluster: Cluster, s3: S3Server, workers: dict[str, Process], random: Random) -> None:
        self._cluster, self._s3, self._workers, self._random = cluster, s3, workers, random
        self._old_copy = cluster.folder / "old.rdb"
        cluster.redis.snapshot(self._old_copy)

    def all(self) -> dict[Callable[[], None], int]:
        """With their weights. Those that cost a process's start are rarer, so that a run stays short."""
        return {
            self.kill_worker: 2,
            self.kill_child: 3,
            self.stop_worker: 2,
            self.freeze_worker: 2,
            self.pause_job: 3,
            self.kill_api: 3,
            self.kill_keeper: 3,
            self.kill_redis: 3,
            self.empty_redis: 3,
            self.restore_old_redis: 3,
            self.lose_queue_entries: 2,
            self.freeze_s3: 3,
            self.kill_s3: 1,
        }

    def kill_worker(self) -> None:
        self._restart(self._victim()[0])

    def kill_child(self) -> None:
        with suppress(psutil.Error, IndexError):
            psutil.Process(self._victim()[0].popen.pid).children()[0].kill()

    def stop_worker(self) -> None:
        (worker := self._victim()[0]).stop()
        worker.start()

    def freeze_worker(self) -> None:
        with _frozen(self._victim()[0]):
            time.sleep(7)  # past its lease

    def pause_job(self) -> None:
        if job := self._victim()[1]:
            with suppress(Conflict):
                _insist(job.pause)
                until(lambda: _insist(job.refresh).phase != "pausing")
                _insist(job.resume)

    def kill_api(self) -> None:
        self._restart(self._cluster.api)

    def kill_keeper(self) -> None:
        self._restart(self._cluster.keeper)

    def kill_redis(self) -> None:
        self._restart(self._cluster.redis, down=self._random.uniform(0, 6))

    def empty_redis(self) -> None:
        self._cluster.redis.snapshot(self._old_copy)
        Redis.from_url(self._cluster.redis.url).flushall()

    def restore_old_redis(self) -> None:
        self._cluster.redis.go_back_to(self._old_copy)

    def lose_queue_entries(self) -> None:
        """An idle worker takes an entry at once, so it is held still while they are removed."""
        redis = Redis.from_url(self._cluster.redis.url)
        with _frozen(self._workers[self._random.choice(sorted(self._workers))]):
            time.sleep(1.5)
            for key in redis.scan_iter("rq:*"):
                redis.delete(key)

    def freeze_s3(self) -> None:
        with _frozen(self._s3):
            time.sleep(self._random.uniform(1, 5))

    def kill_s3(self) -> None:
        self._restart(self._s3)

    def _victim(self) -> tuple[Process, Job | None]:
        """A worker that has training to lose, if one comes to that soon."""
        jobs = self._cluster.client.jobs
        with suppress(TimeoutError):
            found = until(
                lambda: [job for job in jobs.list(status="running") if job.phase == "training" and job.checkpoint],
                seconds=8,
                despite=TraindockError,
            )
            job = self._random.choice(found)
            return self._workers[job.worker or ""], job
        return self._workers[self._random.choice(sorted(self._workers))], None

    @staticmethod
    def _restart(process: Process, down: float = 0) -> None:
        process.kill()
        time.sleep(down)
        process.start()


def main(faults: int = 100, jobs: int = 30, seed: int = 0) -> None:
    """Seeded faults on real processes, Redis and SeaweedFS. Every job must end once, with undisturbed weights."""
    os.environ.update(AWS)
    random = Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "s3").mkdir()
        with S3Server(folder / "s3") as s3, Cluster(folder, s3, **SETTINGS) as cluster:
            workers = {name: cluster.add_worker(name) for name in ("one", "two")}
            client = cluster.client
            dataset = client.datasets.upload(write_files(folder / "shapes", shape_files(20))).wait().id
            calm = [client.jobs.create(dataset=dataset, **SMALL, **spec) for spec in SPECS]
            expected = [_weights(job.wait(600), folder) for job in calm]

            started, dealt = time.monotonic(), Counter[str]()
            deck = Faults(cluster, s3, workers, random).all()
            created: list[Job] = []
            for fault in random.choices(list(deck), list(deck.values()), k=faults):
                # Jobs are posted among the faults, and enough of them that no fault finds the workers idle.
                while len(created) < jobs * (dealt.total() + 1) / faults or _unfinished(client) < len(workers):
                    created.append(_post(client, dataset, len(created)))
                time.sleep(random.uniform(0, 1))
                fault()
                dealt[fault.__name__.replace("_", " ")] += 1
                print(f"{dealt.total()}/{faults} {fault.__name__}", file=sys.stderr)
            with suppress(TimeoutError):
                until(lambda: not _unfinished(client), _SECONDS_TO_SETTLE)
            verdict = _judge(cluster, calm, created, expected)
    print_table(("fault", "times"), sorted(dealt.items()))
    print()
    print_table(("in all", f"after {time.monotonic() - started:.0f} s"), verdict.items())
    if any(
        verdict[wrong]
        for wrong in ("lost", "stuck", "failed", "made or finished twice", "other weights", "steps amiss")
    ):
        raise SystemExit(1)


def _judge(cluster: Cluster, calm: list[Job], created: list[Job], expected: list[str]) -> dict[str, int]:
    found = {job.id: job for job in _insist(lambda: list(cluster.client.jobs.list()))}
    ended = [(number, found[job.id]) for number, job in enumerate(created) if job.id in found]
    good = [(number, job) for number, job in ended if job.status == "succeeded"]
    models = Counter(one.job for one in Backend(Settings.from_env(cluster.env())).records.scan(Model, "all"))
    strangers = found.keys() - {job.id for job in calm + created}
    for _, job in ended:
        if job.status != "succeeded":
            print(job.id, job.status, job.error, job.attempts, file=sys.stderr)
    return {
        "jobs": len(created),
        "attempts": sum(job.attempt for _, job in ended),
        "attempts that went on from a checkpoint": sum(
            bool(one.first_step) for _, job in ended for one in job.attempts
        ),
        "lost": len(created) - len(ended),
        "stuck": sum(job.status not in FINAL for _, job in ended),
        "failed": sum(job.status in FINAL for _, job in ended) - len(good),
        "made or finished twice": len(strangers) + sum(models[job.id] != 1 for _, job in good),
        "other weights": sum(_weights(job, cluster.folder) != expected[number % len(SPECS)] for number, job in good),
        "steps amiss": sum(
            _steps(job, cluster.folder) != _steps(calm[number % len(SPECS)], cluster.folder) for number, job in good
        ),
    }


def _post(client: Client, dataset: str, number: int) -> Job:
    options = SMALL | SPECS[number % len(SPECS)]
    return _insist(lambda: client.jobs.create(dataset=dataset, idempotency_key=f"job {number}", **options))


def _unfinished(client: Client) -> int:
    return _insist(lambda: sum(job.status not in FINAL for job in client.jobs.list()))


def _insist(call: Callable[[], T]) -> T:
    return until(lambda: [call()], 180, despite=TRANSIENT)[0]


def _weights(job: Job, folder: Path) -> str:
    (path,) = job.download(folder / "download", names=["model.safetensors"])
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _steps(job: Job, folder: Path) -> list[tuple[str, str]]:
    (path,) = job.download(folder / "download", names=["steps.csv"])
    return [(row["step"], row["loss"]) for row in csv.DictReader(path.read_text().splitlines())]


@contextmanager
def _frozen(process: Process) -> Iterator[None]:
    process.popen.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.popen.send_signal(signal.SIGCONT)
