from dataclasses import replace
from pathlib import Path

import pytest

from harness.servers import until
from tests import records
from traindock_core.entities import Dataset, Job, Model
from traindock_core.errors import Unavailable
from traindock_core.formats import FORMAT
from traindock_core.store.backend import Backend
from traindock_service.keeper.expired_leases import ExpiredLeaseReaper
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted


def everything(backend):
    return [list(backend.records.scan(kind, "all")) for kind in (Dataset, Job, Model)]


def test_an_emptied_redis_is_rebuilt_without_what_was_deleted(backend, tmp_path):
    records.succeeded_job(backend, tmp_path)
    waiting = records.queued_job(backend)
    backend.records.delete(Dataset, records.dataset(backend).id, lambda _: None)
    before = everything(backend)
    backend.redis.flushall()
    with pytest.raises(Unavailable, match="keeper"):
        backend.records.get(Job, waiting.id)
    restore_if_untrusted(backend)
    assert everything(backend) == before
    assert list(backend.records.scan(Job, "queued")) == [waiting]


def test_deleting_a_job_removes_its_bytes_and_spares_its_model(backend, tmp_path):
    job = records.succeeded_job(backend, tmp_path)
    assert backend.journal.events(job.id, None, 10)
    backend.records.delete(Job, job.id, lambda _: None)
    purge_deleted(backend)
    bucket = Path(backend.settings.storage_url)
    left = [path for path in bucket.rglob("*") if path.is_file() and job.id in str(path)]
    assert [path.read_text() for path in left] == [
        f'{{"format":{FORMAT},"id":"{job.id}","revision":4,"deleted":true,"files_owner":null}}'
    ]
    assert backend.journal.events(job.id, None, 10) == []
    assert (bucket / backend.records.get(Model, job.result.model).files[0].key).read_bytes() == records.WEIGHTS


def test_only_a_job_with_no_lease_is_queued_again_and_not_at_the_first_look(backend):
    silent, held = records.running_job(backend), records.running_job(backend)
    backend.fleet.renew(held.id, "w1")
    reaper = ExpiredLeaseReaper(Backend(replace(backend.settings, lease_seconds=0.3)))
    reaper.reap()
    assert backend.records.get(Job, silent.id).status == "running"
    until(lambda: reaper.reap() or backend.records.get(Job, silent.id).status == "queued")
    assert backend.records.get(Job, silent.id).attempts[0].error.code == "worker_lost"
    assert backend.records.get(Job, held.id).status == "running"
