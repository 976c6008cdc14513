"""A test for each kind of fault, on real processes. One endless job lives through them all."""

import os
import signal
import time
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
import pytest
from filelock import FileLock
from redis import Redis

import traindock
from harness.cluster import KEY, Cluster
from harness.proxy import FlakyProxy
from harness.servers import has_ended, until
from traindock_core.entities import Job
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

pytestmark = pytest.mark.extended

SMALL = {"model": "resnet18", "strategy": "head", "image_size": 32, "batch_size": 2}
TRANSIENT = traindock.TraindockError


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, s3_server):
    """Its S3 is reached through a relay, which can be cut without the wait of a restart."""
    cut = []
    with FlakyProxy(int(s3_server.endpoint.rpartition(":")[2]), lambda _: bool(cut)) as relay:
        settings = {"s3_endpoint": relay.url, "lease_seconds": 4, "checkpoint_seconds": 0.5, "max_attempts": 20}
        with Cluster(tmp_path_factory.mktemp("faults"), s3_server, threads=1, **settings) as cluster:
            cluster.worker, cluster.s3_cut = cluster.add_worker("one"), cut
            cluster.backend = Backend(Settings.from_env(cluster.env()))
            yield cluster


@pytest.fixture(scope="module")
def dataset(cluster, shapes):
    return cluster.client.datasets.upload(shapes).wait(120).id


@pytest.fixture(scope="module")
def endless(cluster, dataset):
    return cluster.client.jobs.create(dataset=dataset, epochs=10_000, **SMALL | {"batch_size": 1})


@pytest.fixture
def job(endless):
    return going_on(endless)


def once(job, condition):
    return until(lambda: (now := job.refresh()) and condition(now) and now, despite=TRANSIENT)


def going_on(job):
    """The job once it has stored a further checkpoint."""
    step = (once(job, bool).checkpoint or job.progress).step
    return once(
        job, lambda now: now.phase in ("training", "validating") and now.checkpoint and now.checkpoint.step > step
    )


def ended(job, after):
    return after.attempts[job.attempt - 1].error.code


def test_a_killed_worker_is_noticed_with_no_other_alive_and_its_job_goes_on(cluster, job):
    orphan = cluster.worker.job_process()
    cluster.worker.kill()
    queued = once(job, lambda now: now.status == "queued")
    assert (ended(job, queued), has_ended(orphan)) == ("worker_lost", True)
    assert [one.name for one in queued.artifacts()] == ["checkpoint.safetensors"]
    cluster.worker.start()
    assert going_on(job).attempts[-1].first_step == queued.checkpoint.step


def test_a_killed_child_has_its_cause_recorded(cluster, job):
    cluster.worker.job_process().kill()
    after = once(job, lambda now: now.attempt > job.attempt)
    assert after.attempts[-2].error.message == "The process was killed by SIGKILL."


def test_a_frozen_worker_that_comes_back_changes_nothing_and_stops(cluster, job):
    frozen, its_child = cluster.worker, cluster.worker.job_process()
    os.kill(frozen.popen.pid, signal.SIGSTOP)
    try:
        cluster.worker = cluster.add_worker("two")
        once(job, lambda now: now.worker == "two")
        going_on(job).pause()
        before = once(job, lambda now: now.status == "paused").to_dict(), len(list(job.events(follow=False)))
    finally:
        os.kill(frozen.popen.pid, signal.SIGCONT)
    until(lambda: has_ended(its_child))
    assert frozen.stop() == 0
    assert (job.refresh().to_dict(), len(list(job.events(follow=False)))) == before
    job.resume()


def test_sigterm_stores_a_checkpoint_and_hands_the_job_back(cluster, job):
    assert cluster.worker.stop() == 0
    after = job.refresh()
    assert (after.status, ended(job, after)) == ("queued", "worker_stopped")
    assert after.checkpoint.step >= after.progress.step
    assert not cluster.backend.records.get(Job, job.id).attempts[-1].counted
    cluster.worker.start()


def test_outages_give_503_and_the_attempt_survives_them(cluster, job):
    def refusal(method, path):
        response = httpx.request(method, cluster.url + path, headers={"Authorization": f"Bearer {KEY}"}, timeout=30)
        return response.status_code, "Retry-After" in response.headers

    cluster.s3_cut.append(True)
    assert refusal("GET", "/readyz") == (503, True)
    step = job.refresh().progress.step
    once(job, lambda now: now.progress.step > step + 1000)  # it trains on, and is polled, with no bucket
    cluster.s3_cut.clear()

    expiry = time.monotonic() + 6  # longer than a lease
    cluster.redis.kill()
    until(lambda: refusal("GET", f"/v1/jobs/{job.id}") == (503, True) and time.monotonic() > expiry)
    cluster.redis.start()
    assert going_on(job).attempt == job.attempt


def test_an_old_or_emptied_redis_is_rebuilt_and_the_attempt_survives(cluster, job, shapes, tmp_path):
    datasets = cluster.client.datasets
    deleted = datasets.upload(shapes).wait(120).id
    cluster.redis.snapshot(tmp_path / "old.rdb")
    datasets.delete(deleted)
    added = datasets.upload(shapes).wait(120).id
    for fault in (lambda: cluster.redis.go_back_to(tmp_path / "old.rdb"), Redis.from_url(cluster.redis.url).flushall):
        fault()
        assert going_on(job).attempt == job.attempt
        assert [one.id for one in datasets.list()] == [added, job.spec.dataset]


def test_a_damaged_checkpoint_gives_way_to_the_one_before(cluster, job):
    job.pause()
    once(job, lambda now: now.status == "paused")
    until(lambda: not any(worker.busy for worker in cluster.client.workers.list()))
    newest, before = cluster.backend.records.get(Job, job.id).checkpoints
    cluster.backend.storage.write(newest.file.key, b"rot")
    job.resume()
    assert (
        once(job, lambda now: now.attempt > job.attempt and now.attempts[-1].first_step).attempts[-1].first_step
        == before.step
    )
    until(lambda: any(one.type == "warning" for one in job.events(follow=False)))


def test_old_checkpoints_are_pruned_and_each_epoch_is_held_once(cluster, job):
    job.cancel()
    epochs = [one.epoch for one in job.metrics().epochs]
    assert epochs == list(range(1, len(epochs) + 1))
    token = cluster.backend.records.get(Job, job.id).attempts[-1].token
    assert 1 <= len(list(cluster.backend.storage.list(f"jobs/{job.id}/{token}/"))) <= 4


def test_a_cancelled_jobs_checkpoint_starts_a_new_one_that_ends_as_it_would_have(cluster, dataset, endless):
    endless.cancel()
    whole, cut = (cluster.client.jobs.create(dataset=dataset, epochs=60, **SMALL) for _ in range(2))
    once(cut, lambda now: now.checkpoint).cancel()
    again = cut.retry()
    cluster.client.jobs.delete(cut.id)
    assert again.wait(200).attempts[0].first_step > 0
    checksums = [{one.name: one.sha256 for one in job.artifacts()} for job in (whole, again)]
    assert checksums[0]["model.safetensors"] == checksums[1]["model.safetensors"]
    assert "checkpoint.safetensors" not in checksums[1]


def test_cancel_works_while_a_job_waits_for_its_device(cluster, dataset, endless):
    endless.cancel()
    with FileLock(Path(cluster.worker.log.with_suffix(""), "traindock-cpu.lock")):
        job = cluster.client.jobs.create(dataset=dataset, **SMALL)
        once(job, lambda now: now.phase == "waiting_for_device").cancel()
        until(lambda: not any(worker.busy for worker in cluster.client.workers.list()))
    assert job.refresh().status == "cancelled"
    assert cluster.client.usage(since=job.refresh().attempts[0].started_at).device_seconds == 0


def test_a_worker_that_cannot_store_a_job_leaves_it_for_others(cluster, dataset, endless):
    endless.cancel()
    job = cluster.client.jobs.create(dataset=dataset, device="xpu")  # so that it is made while the bucket is up
    cluster.backend.records.update(
        Job, job.id, lambda old: replace(old, status="paused", spec=replace(old.spec, device="cpu"))
    )
    until(lambda: not any(worker.busy for worker in cluster.client.workers.list()))
    cluster.s3_cut.append(True)
    try:
        with pytest.raises(traindock.Unavailable):  # Redis has taken it all the same
            traindock.Client(cluster.url, KEY, retries=0).jobs.resume(job.id)
        until(lambda: not cluster.client.workers.list())
        assert job.refresh().attempt == 0
    finally:
        cluster.s3_cut.clear()
    once(job, lambda now: now.attempt == 1).cancel()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_DATA"), reason="needs Linux's limits on another process")
def test_real_lack_of_memory_or_disk_is_told_as_such(cluster, dataset, endless):
    endless.cancel()
    jobs = cluster.client.jobs

    def limited(resource, limit, **options):
        """The limit is put on the child while it is held at the device's lock."""
        with FileLock(Path(cluster.worker.log.with_suffix(""), "traindock-cpu.lock")):
            job = once(jobs.create(dataset=dataset, **SMALL | options), lambda now: now.phase == "waiting_for_device")
            cluster.worker.job_process().rlimit(resource, (limit(cluster.worker.job_process()),) * 2)
        return job

    large = {"strategy": "full", "image_size": 512, "batch_size": 54, "augmentation": "crop_flip"}  # with no probe
    job = limited(psutil.RLIMIT_DATA, lambda process: process.memory_info().data + 8 * 10**8, **large)
    after = once(job, lambda now: now.attempts[0].finished_at).cancel()
    assert after.attempts[0].error.code == "out_of_memory"
    assert (after.plan["batch_size"].value, after.plan["micro_batch_size"].value) == (54, 27)

    job = limited(psutil.RLIMIT_FSIZE, lambda _: 10**7, epochs=1).wait(200)  # only its first process has the limit
    assert [one.error and one.error.code for one in job.attempts] == ["disk_full", None]
