import csv
import hashlib
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from random import Random
from typing import Any

from harness.cluster import Cluster
from harness.disks import can_make_disks, small_disk
from harness.pictures import shape_files, write_files
from harness.replicated_redis import ReplicatedRedis
from harness.servers import AWS, S3Server, until
from traindock import Client, Job
from traindock_core.entities import FINAL, Model
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

from .faults import Faults, insist
from .rig import print_table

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


def main(faults: int = 100, jobs: int = 30, seed: int = 0) -> None:
    """Seeded faults on real processes, Redis and SeaweedFS. Every job must end once, with undisturbed weights."""
    os.environ.update(AWS)
    random = Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "s3").mkdir()
        if not can_make_disks():
            print("Leaving out the full disk, which needs root.", file=sys.stderr)
        with (
            small_disk(folder / "disk", 3000) if can_make_disks() else nullcontext(folder) as disk,
            ReplicatedRedis(disk) as redis,
            S3Server(folder / "s3") as s3,
            Cluster(folder, s3, redis_url=redis.url, data_dir=disk / "keeper", **SETTINGS) as cluster,
        ):
            workers = {name: cluster.add_worker(name, data_dir=disk / name) for name in ("one", "two")}
            client = cluster.client
            dataset = client.datasets.upload(write_files(folder / "shapes", shape_files(20))).wait().id
            calm = [client.jobs.create(dataset=dataset, **SMALL, **spec) for spec in SPECS]
            expected = [_weights(job.wait(600), folder) for job in calm]

            started, dealt = time.monotonic(), Counter[str]()
            deck = Faults(cluster, redis, s3, workers, disk, random).all()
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
    found = {job.id: job for job in insist(lambda: list(cluster.client.jobs.list()))}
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
    return insist(lambda: client.jobs.create(dataset=dataset, idempotency_key=f"job {number}", **options))


def _unfinished(client: Client) -> int:
    return insist(lambda: sum(job.status not in FINAL for job in client.jobs.list()))


def _weights(job: Job, folder: Path) -> str:
    (path,) = job.download(folder / "download", names=["model.safetensors"])
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _steps(job: Job, folder: Path) -> list[tuple[str, str]]:
    (path,) = job.download(folder / "download", names=["steps.csv"])
    return [(row["step"], row["loss"]) for row in csv.DictReader(path.read_text().splitlines())]
