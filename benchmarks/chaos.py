"""Deal faults to a real service while it works, and check that nothing is lost."""

import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from harness.cluster import Cluster
from harness.confinement import is_confined, run_confined
from harness.disks import small_disk
from harness.replicated_redis import ReplicatedRedis
from harness.servers import AWS, S3Server, until
from traindock_core.settings import Settings
from traindock_core.store.storage import Storage, open_storage

from .chaos_inboxes import InboxWork
from .chaos_work import FAULTS_OF_OURS, Work
from .faults import Faults, insist
from .rig import print_table

# Attempts are many, since every fault here is another's doing and none is the job's.
SETTINGS = {"lease_seconds": 4, "checkpoint_seconds": 1, "max_attempts": 100, "threads": 1, "sweep_seconds": 20}
_SECONDS_TO_SETTLE = 600
_FAULTS_FOR_EACH = {"killed worker": 5, "sweep": 50, "dataset update": 12, "upload to the inbox": 20, "commit": 50}


def main(faults: int = 300, seed: int = 0, memory_gb: int = 10, disk_gb: int = 30) -> None:
    """Seeded faults on real processes, Redis and SeaweedFS. All work must end once, as if it had been undisturbed.

    It needs root, as it runs in namespaces of its own, with limits on its memory and its disk.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its cgroup is removed
    command = [sys.executable, "-c", f"from benchmarks.chaos import deal; deal({faults}, {seed})"]
    raise SystemExit(run_confined(command, memory_gb * 10**9, disk_gb * 10**9))


def deal(faults: int, seed: int) -> None:
    """Run the benchmark, inside its confinement."""
    if not is_confined():
        raise SystemExit("Start this with `./run bench chaos`, which confines it.")
    os.environ.update(AWS)
    random = Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "s3").mkdir()
        with (
            small_disk(folder / "disk", 3000) as disk,
            ReplicatedRedis(disk) as redis,
            S3Server(folder / "s3") as s3,
            Cluster(folder, s3, redis_url=redis.url, data_dir=disk / "keeper", **SETTINGS) as cluster,
        ):
            workers = {name: cluster.add_worker(name, data_dir=disk / name) for name in ("one", "two")}
            work, storage = Work(cluster), open_storage(Settings.from_env(cluster.env()))
            inboxes = InboxWork(cluster, served := work.model, random)
            started, dealt = time.monotonic(), Counter[str]()
            dealer = Faults(cluster, redis, s3, workers, disk, random)
            deck = [dealer.kill_worker] * (faults // _FAULTS_FOR_EACH["killed worker"])
            others = dealer.others()
            deck += random.choices(list(others), list(others.values()), k=faults - len(deck))
            for number, fault in enumerate(random.sample(deck, len(deck))):
                _keep_room(s3, storage, folder, served)
                if number % _FAULTS_FOR_EACH["sweep"] == 0:
                    work.post_sweep()
                while work.count_unfinished() <= len(workers):  # so that no fault finds the workers idle
                    work.post_job()
                inboxes.label()
                inboxes.predict()
                if number % _FAULTS_FOR_EACH["upload to the inbox"] == 1:
                    inboxes.add()
                if number % _FAULTS_FOR_EACH["commit"] == 2:
                    inboxes.commit()
                elif number % _FAULTS_FOR_EACH["dataset update"] == 0:
                    work.post_update()
                else:
                    time.sleep(random.uniform(0, 1))
                fault()
                dealer.restart_exited_workers()
                dealt[fault.__name__.replace("_", " ")] += 1
                print(f"{number + 1}/{faults} {fault.__name__}, at {time.monotonic() - started:.0f} s", file=sys.stderr)

            def has_settled() -> bool:
                dealer.restart_exited_workers()
                _keep_room(s3, storage, folder, served)
                return work.has_settled() and inboxes.has_settled()

            with suppress(TimeoutError):
                until(has_settled, _SECONDS_TO_SETTLE)
            verdict = work.judge(others=inboxes.jobs)
            verdict.update(inboxes.judge())
            if has_failed := any(verdict[wrong] for wrong in FAULTS_OF_OURS):
                for log in (cluster.api.log, cluster.keeper.log):  # which end with the namespace
                    print(log.read_text(errors="replace"), file=sys.stderr)
    print_table(("fault", "times"), sorted(dealt.items()))
    print()
    print_table(("in all", f"after {time.monotonic() - started:.0f} s"), verdict.items())
    if has_failed:
        raise SystemExit(1)


def _keep_room(s3: S3Server, storage: Storage, folder: Path, served: str) -> None:
    """Free the exports that no check reads, and the checkpoints, which SeaweedFS keeps long after they are deleted."""
    s3.abort_stale_uploads(seconds=90)
    disk = shutil.disk_usage(folder)
    if disk.free < disk.total / 2:
        for file in insist(lambda: list(storage.list("models/"))):
            if file.key.endswith(".onnx") and served not in file.key:
                insist(partial(storage.delete, file.key))
        s3.reclaim()
    if shutil.disk_usage(folder).free < disk.total / 5:
        raise SystemExit("The S3 server's disk is nearly full. Raise --disk-gb.")
