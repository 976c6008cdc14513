"""The faults that the chaos benchmark deals."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import TypeVar

import psutil
from redis import Redis

from harness.cluster import Cluster
from harness.disks import fill
from harness.replicated_redis import ReplicatedRedis
from harness.servers import Process, S3Server, until
from traindock import Conflict, Job, TraindockError
from traindock.retrying import TRANSIENT

T = TypeVar("T")


class Faults:
    """Each method is one fault, and leaves everything running again."""

    def __init__(
        self,
        cluster: Cluster,
        redis: ReplicatedRedis,
        s3: S3Server,
        workers: dict[str, Process],
        disk: Path,
        random: Random,
    ) -> None:
        self._redis, self._disk = redis, disk
        self._cluster, self._s3, self._workers, self._random = cluster, s3, workers, random
        self._old_copy = cluster.folder / "old.rdb"
        redis.primary.snapshot(self._old_copy)

    def others(self) -> dict[Callable[[], None], int]:
        """Return all but `kill_worker`, with their weights. Those that cost a process's start are rarer."""
        return {
            self.kill_child: 3,
            self.stop_worker: 2,
            self.freeze_worker: 2,
            self.pause_job: 3,
            self.kill_api: 3,
            self.kill_keeper: 3,
            self.kill_redis: 3,
            self.empty_redis: 3,
            self.restore_old_redis: 3,
            self.evict_from_redis: 4,
            self.fail_redis_over: 4,
            self.fill_disk: 4,
            self.lose_queue_entries: 2,
            self.freeze_s3: 3,
            self.kill_s3: 1,
        }

    def restart_exited_workers(self) -> None:
        """Do as a supervisor does. A worker exits if its child is killed while it starts."""
        for worker in self._workers.values():
            if worker.popen.poll() is not None:
                worker.start()

    def kill_worker(self) -> None:
        self._restart(self._victim()[0])

    def kill_child(self) -> None:
        worker = self._victim()[0]

        def children() -> list[psutil.Process]:
            self.restart_exited_workers()
            return psutil.Process(worker.popen.pid).children()

        with suppress(psutil.NoSuchProcess):  # it has ended meanwhile
            until(children)[0].kill()

    def stop_worker(self) -> None:
        (worker := self._victim()[0]).stop()
        worker.start()

    def freeze_worker(self) -> None:
        with _frozen(self._victim()[0]):
            time.sleep(7)  # past its lease

    def pause_job(self) -> None:
        if job := self._victim()[1]:
            with suppress(Conflict):  # it has ended meanwhile
                insist(job.pause)
                until(lambda: insist(job.refresh).phase != "pausing")
                insist(job.resume)

    def kill_api(self) -> None:
        """Kill gunicorn's worker too, which would otherwise have time to stop in good order."""
        for child in psutil.Process(self._cluster.api.popen.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._restart(self._cluster.api)

    def kill_keeper(self) -> None:
        self._restart(self._cluster.keeper)

    def kill_redis(self) -> None:
        self._redis.primary.kill()
        time.sleep(self._random.uniform(0, 6))
        self._redis.primary.start_or_start_empty()

    def empty_redis(self) -> None:
        self._redis.primary.snapshot(self._old_copy)
        Redis.from_url(self._redis.primary.url).flushall()

    def restore_old_redis(self) -> None:
        self._redis.primary.go_back_to(self._old_copy)

    def evict_from_redis(self) -> None:
        self._victim()
        self._redis.primary.evict(self._random.choice(["allkeys-lru", "allkeys-random"]))

    def fail_redis_over(self) -> None:
        self._victim()
        self._redis.fail_over()

    def fill_disk(self) -> None:
        """Fill the disk of Redis, the keeper and the workers to its last byte."""
        self._victim()
        filler = fill(self._disk)
        time.sleep(self._random.uniform(3, 8))
        filler.unlink()

    def lose_queue_entries(self) -> None:
        """An idle worker takes an entry at once, so it is held still while they are removed."""
        redis = Redis.from_url(self._redis.primary.url)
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
            team = [job.attempts[-1].worker, *(peer.worker for peer in job.attempts[-1].peers or ())]
            return self._workers[self._random.choice(team)], job
        return self._workers[self._random.choice(sorted(self._workers))], None

    @staticmethod
    def _restart(process: Process) -> None:
        process.kill()
        process.start()


def insist(call: Callable[[], T]) -> T:
    return until(lambda: [call()], 180, despite=TRANSIENT)[0]


@contextmanager
def _frozen(process: Process) -> Iterator[None]:
    process.popen.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.popen.send_signal(signal.SIGCONT)
