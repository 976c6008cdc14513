"""Reconciling, time limits and sweeping."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from harness.servers import until
from tests import records
from traindock_core.entities import Failure, Handling, Job, Model, Upload
from traindock_core.errors import Unavailable
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import dispatch, worker_queue
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.storage.ownership import new_probe_key
from traindock_service.keeper.deadlines import enforce_deadlines
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted


def handled(backend, job, **handling):
    return backend.records.update(Job, job.id, lambda old: replace(old, handling=Handling(**handling)))


def test_a_writer_killed_between_redis_and_the_bucket_is_made_good(backend, monkeypatch):
    dataset = records.dataset(backend)
    with monkeypatch.context() as killed:
        killed.setattr(backend.storage, "write", lambda *_: exit())
        with pytest.raises(SystemExit):
            records.queued_job(backend, dataset=dataset.id)
    backend.records.flush()
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert [job.spec.dataset for job in backend.records.scan(Job, "queued")] == [dataset.id]


def test_a_lost_queue_entry_is_offered_again(backend):
    job, queue = records.queued_job(backend), worker_queue(backend.redis, "w1")
    backend.fleet.heartbeat(records.worker())
    brief = Backend(replace(backend.settings, lease_seconds=0.2))
    dispatch(brief)
    assert queue.empty() == 1
    assert [list(entry.args) for entry in until(lambda: dispatch(brief) or queue.jobs)] == [[job.id]]


def test_a_damaged_revision_gives_way_to_the_one_before(backend):
    job = records.running_job(backend)
    backend.storage.write(f"records/job/{job.id}/00000002.json", b"{")
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert backend.records.get(Job, job.id).status == "queued"


def test_a_higher_priority_goes_first(backend):
    records.queued_job(backend)
    urgent = handled(backend, records.queued_job(backend), priority=5)
    backend.fleet.heartbeat(records.worker())
    dispatch(backend)
    assert backend.fleet.workers()[0].job == urgent.id


def test_jobs_past_their_limits_fail_and_others_do_not(backend):
    jobs = [
        handled(backend, make(backend), **{limit: seconds})
        for make, limit in ((records.queued_job, "max_wait_seconds"), (records.running_job, "max_run_seconds"))
        for seconds in (1e-6, 3600)
    ]
    enforce_deadlines(backend)
    after = [backend.records.get(Job, job.id) for job in jobs]
    assert [job.error.code if job.error else job.status for job in after] == [
        "wait_limit",
        "queued",
        "run_limit",
        "running",
    ]


def test_the_sweep_takes_only_what_nothing_needs_and_logs_it(backend, tmp_path, caplog):
    bucket, old, new = Path(backend.settings.storage_url), records.OLD_TOKEN, records.TOKEN
    done, job = records.succeeded_job(backend, tmp_path), records.running_job(backend, token=old)
    lifecycle.requeue(backend, job.id, old, Failure("worker_lost", ""), counted=True)
    lifecycle.start(backend, job.id, records.worker(), new)
    stale = backend.records.create(
        Upload(id=new_id("upload"), size=1, part_size=1, created_at=job.created_at.replace(year=2000))
    )
    live = backend.records.create(replace(stale, id=new_id("upload"), revision=0))
    model = backend.records.get(Model, done.result.model)

    def without_records():
        return [f"models/{new_id('model')}/model.onnx", f"datasets/{new_id('ds')}/upload", new_probe_key()]

    old_and_needed = [f"jobs/{job.id}/{new}/metrics.json", done.files[0].key, model.files[0].key]
    old_and_not = [f"jobs/{job.id}/{old}/checkpoint-7-abc123.safetensors", *without_records()]
    parts = [f"uploads/{upload.id}/00001/{'0' * 64}" for upload in (stale, live)]
    fresh = [*without_records(), parts[1]]
    for key in [*old_and_needed, *old_and_not, *fresh, parts[0], f"{model.files[0].key}.0123abcd.partial"]:
        backend.storage.write(key, b"x")
        if key not in fresh:
            os.utime(bucket / key, (1, 1))
    with caplog.at_level("INFO"):
        collect_garbage(backend)
    purge_deleted(backend)
    left = {path.relative_to(bucket).as_posix() for path in bucket.rglob("*") if path.is_file()}
    assert {key for key in left if not key.startswith("records/")} == {"id", *old_and_needed, *fresh}
    assert len([key for key in left if key.startswith(f"records/job/{job.id}")]) == 2
    assert [
        one for one in [*old_and_not, stale.id, "unfinished write", "old revisions"] if one not in caplog.text
    ] == []


def test_deleting_makes_room_on_a_disk_too_full_for_the_tombstone(backend, tmp_path, monkeypatch):
    model = backend.records.get(Model, records.succeeded_job(backend, tmp_path).result.model)
    weights, write = Path(backend.settings.storage_url, model.files[0].key), backend.storage.write

    def write_if_room(key, content):
        if weights.exists():
            raise Unavailable("disk_full", "Full.")
        write(key, content)

    monkeypatch.setattr(backend.storage, "write", write_if_room)
    with pytest.raises(Unavailable):
        backend.records.delete(Model, model.id)
    purge_deleted(backend)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert (weights.exists(), backend.records.find(Model, model.id)) == (False, None)


def test_retention_deletes_finished_jobs_and_keeps_their_models(backend, tmp_path):
    done, waiting = records.succeeded_job(backend, tmp_path), records.queued_job(backend)
    for days, left in ((1, [done, waiting]), (1e-12, [waiting])):
        backend.settings = replace(backend.settings, retention_days=days)
        collect_garbage(backend)
        assert list(backend.records.scan(Job, "all")) == left
    assert backend.records.find(Model, done.result.model)
