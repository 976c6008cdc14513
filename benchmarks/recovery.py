import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil

from harness.cluster import Cluster
from harness.pictures import shape_files, write_files
from harness.servers import AWS, Process, S3Server, until
from traindock import Job, TraindockError

from .rig import print_table

# The largest checkpoint that there is: every layer of ResNet-50, with AdamW's two moments.
ENDLESS: dict[str, Any] = {"strategy": "full", "image_size": 64, "batch_size": 8, "epochs": 10_000}
_WINDOW_SECONDS = 30
_OUTAGE_SECONDS = 60
Row = tuple[str, str]


def main() -> None:
    """What a checkpoint costs, and how soon each fault is dealt with, at the default settings."""
    os.environ.update(AWS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "s3").mkdir()
        with S3Server(folder / "s3") as s3, Cluster(folder, s3) as cluster:
            dataset = cluster.client.datasets.upload(write_files(folder / "shapes", shape_files(200))).id
            job = cluster.client.jobs.create(dataset=dataset, **ENDLESS)
            rows = list(_measure(cluster, s3, job))
    print_table(("measure", "result"), rows)


def _measure(cluster: Cluster, s3: S3Server, job: Job) -> Iterator[Row]:
    # A cost of a few per cent is lost in the noise, so it is measured at many times the usual frequency.
    worker = cluster.add_worker("often", checkpoint_seconds=3)
    busy_steps, checkpoints = _window(job)
    yield "a killed worker is noticed", _seconds(worker.kill, lambda: job.refresh().status == "queued")

    worker = cluster.add_worker("usual")
    calm_steps, none = _window(job)
    cost = _WINDOW_SECONDS * (1 - busy_steps / calm_steps) / (checkpoints - none)
    size = job.artifacts()[0].size / 1e6
    yield f"a checkpoint of {size:.0f} MB costs", f"{cost:.2f} s of training, or {cost / 60:.1%} at one a minute"
    yield (
        "SIGTERM, to a checkpoint and the worker's exit",
        _seconds(worker.popen.terminate, lambda: worker.popen.poll() == 0),
    )

    worker.start()
    attempt = _training(job).attempt
    yield "a minute without Redis and S3", _outage(job, attempt, [cluster.redis, s3])
    (child,) = psutil.Process(worker.popen.pid).children()
    yield "cancel, to the end of the job's process", _seconds(job.cancel, lambda: not child.is_running())


def _training(job: Job) -> Job:
    def is_warm() -> list[Job]:
        now = job.refresh()
        return [now] if now.phase == "training" and now.progress.step > now.attempts[-1].first_step + 3 else []

    return until(is_warm, despite=TraindockError)[0]


def _window(job: Job) -> tuple[int, int]:
    """The steps taken and the checkpoints stored in it."""

    def count() -> tuple[int, int]:
        return job.refresh().progress.step, sum(event.type == "checkpoint" for event in job.events(follow=False))

    _training(job)
    before = count()
    time.sleep(_WINDOW_SECONDS)
    after = count()
    return after[0] - before[0], after[1] - before[1]


def _outage(job: Job, attempt: int, servers: list[Process]) -> str:
    stored, step = job.refresh().checkpoint, job.refresh().progress.step
    for server in servers:
        server.kill()
    time.sleep(_OUTAGE_SECONDS)
    for server in servers:
        server.start()
    until(lambda: job.refresh().checkpoint != stored, despite=TraindockError)
    time.sleep(20)  # in which a keeper that was going to reap it would have
    after = _training(job)
    fate = "the same attempt" if after.attempt == attempt else "A NEW ATTEMPT"
    return f"{fate}, {after.progress.step - step} steps further"


def _seconds(fault: Callable[[], object], dealt_with: Callable[[], bool]) -> str:
    started = time.perf_counter()
    fault()
    until(dealt_with)
    return f"{time.perf_counter() - started:.1f} s"
