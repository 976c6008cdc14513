"""A finished job's journal moves to the bucket, and a restore writes only what Redis has wrong."""

from pathlib import Path

import pytest

from tests import records
from traindock_core.entities import Job
from traindock_core.entities.progress import Progress
from traindock_core.errors import Unavailable
from traindock_core.scheduling import lifecycle
from traindock_core.store.journal_archive import archive_journal
from traindock_core.store.trust import TRUSTED
from traindock_service.keeper import archiving, restore
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted


@pytest.fixture
def talkative(backend, monkeypatch):
    monkeypatch.setattr(archiving, "_SECONDS_FOR_LAST_REPORTS", 0)
    job = records.running_job(backend)
    for number in range(30):
        backend.journal.append(job.id, "progress", {"step": number})
        backend.journal.log(job.id, f"line {number} é")
    backend.journal.set_progress(job.id, Progress(step=29, loss=0.5))
    backend.journal.set_curve(job.id, [{"step": 1, "epoch": 1, "loss": 0.5, "learning_rate": 0.1}])
    return job


def test_a_finished_jobs_reports_leave_redis_and_outlive_it(backend, api, talkative):
    path = f"/v1/jobs/{talkative.id}"
    archiving.archive_journals(backend)
    assert backend.records.get(Job, talkative.id).journal is None  # it is still running
    lifecycle.cancel(backend, talkative.id)
    tenth = api.get(f"{path}/events").json["data"][9]["id"]

    def answers():
        parts = ("", "/events", f"/events?after={tenth}&limit=3", "/logs", "/metrics")
        stream = api.get(f"{path}/events/stream", headers={"Last-Event-ID": tenth})
        return [*(api.get(path + part).json for part in parts), stream.text]

    before = answers()
    assert (before[0]["progress"]["step"], len(before[1]["data"]), len(before[3]["lines"])) == (29, 33, 30)
    archiving.archive_journals(backend)
    assert {backend.redis.ttl(key) > 0 for key in backend.redis.keys("td:journal:*")} == {True}
    collect_garbage(backend)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert answers() == before


def test_a_late_keeper_does_not_replace_a_journal_with_an_empty_one(backend, api, talkative):
    lifecycle.cancel(backend, talkative.id)
    archive_journal(backend, talkative.id)
    backend.journal.forget(talkative.id)
    archive_journal(backend, talkative.id)
    collect_garbage(backend)
    assert len(api.get(f"/v1/jobs/{talkative.id}/logs").json["lines"]) == 30
    assert len(list(Path(backend.settings.storage_url).rglob("journal-*"))) == 1
    api.delete(f"/v1/jobs/{talkative.id}")
    purge_deleted(backend)
    assert not list(Path(backend.settings.storage_url).rglob("journal-*"))


def test_a_restart_with_redis_intact_reads_no_file_and_rewrites_no_record(backend, tmp_path, monkeypatch):
    records.succeeded_job(backend, tmp_path)
    records.queued_job(backend)
    backend.redis.delete(TRUSTED)
    monkeypatch.setattr(restore._Restore, "_catch_up", None)
    restore_if_untrusted(backend)
    assert [size for _, size in backend.queue.lanes()] == [1]


def test_the_queue_of_an_earlier_release_is_rebuilt_on_a_redis_that_never_restarted(backend):
    waiting = records.queued_job(backend)
    backend.redis.delete(*backend.redis.keys("td:ranking*"))
    backend.redis.set(TRUSTED, backend.redis.get(TRUSTED).partition(b" layout")[0])
    restore_if_untrusted(backend)
    ((lane, _),) = backend.queue.lanes()
    assert backend.queue.front(lane, 5) == [(0, waiting.id)]


def test_an_index_that_has_lost_only_some_members_is_mended(backend):
    jobs = [records.queued_job(backend) for _ in range(3)]
    backend.redis.zrem("td:index:job:*:queued", jobs[1].id)
    backend.trust.withdraw()
    restore_if_untrusted(backend)
    assert list(backend.records.scan(Job, "queued")) == jobs


def test_a_long_restore_tells_callers_how_far_it_has_come(backend, api, monkeypatch):
    for _ in range(3):
        records.queued_job(backend)
    backend.redis.flushall()
    monkeypatch.setattr(restore, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(restore, "_WRITTEN_AT_ONCE", 2)
    told, catch_up = [], restore._Restore._catch_up
    monkeypatch.setattr(
        restore._Restore,
        "_catch_up",
        lambda *given: told.append(api.get("/v1/jobs").json["detail"]) or catch_up(*given),
    )
    restore_if_untrusted(backend)
    assert [one.rpartition(". ")[2] for one in told] == [f"It has restored {n} of 6 records." for n in (0, 2, 4)]
    backend.trust.withdraw()
    with pytest.raises(Unavailable, match="doctor"):
        backend.trust.require()
