import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from tests import records
from traindock_core.entities import Dataset, Failure, Job, Model
from traindock_core.errors import Conflict, Invalid, Unavailable
from traindock_core.formats import FORMAT
from traindock_core.scheduling import lifecycle
from traindock_core.store.backend import Backend
from traindock_core.store.layout import record_key

LOST = Failure("worker_lost", "Gone.")


def mirrored(backend, record):
    folder = Path(backend.settings.storage_url, "records", record.noun, record.id)
    return [json.loads(path.read_bytes()) for path in sorted(folder.iterdir())]


def test_every_revision_is_in_the_bucket_with_its_format(backend):
    job = records.running_job(backend)
    found = [(body["format"], body["revision"], body["status"]) for body in mirrored(backend, job)]
    assert found == [(FORMAT, 1, "queued"), (FORMAT, 2, "running")]


def test_concurrent_updates_are_none_of_them_lost(backend):
    id = records.dataset(backend).id

    def bump(_):
        backend.records.update(Dataset, id, lambda old: replace(old, attempt=old.attempt + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(bump, range(40)))
    assert backend.records.get(Dataset, id).attempt == 40


def test_a_change_is_not_acknowledged_until_the_bucket_has_it(backend):
    job = records.queued_job(backend)
    bucket = Path(backend.settings.storage_url)
    away = bucket.rename(bucket.with_name("away"))
    bucket.write_text("not a folder")
    for _ in range(2):  # the second finds the job already cancelled in Redis
        with pytest.raises(Unavailable):
            lifecycle.cancel(backend, job.id)
    bucket.unlink()
    away.rename(bucket)
    assert lifecycle.cancel(backend, job.id).status == "cancelled"
    assert mirrored(backend, job)[-1]["status"] == "cancelled"


def test_a_process_with_another_bucket_changes_nothing(backend, tmp_path):
    job = records.queued_job(backend)
    astray = Backend(replace(backend.settings, storage_url=str(tmp_path)))
    for change in (astray.records.flush, astray.bucket_identity.establish, lambda: lifecycle.cancel(astray, job.id)):
        with pytest.raises(Unavailable, match="not the bucket"):
            change()
    assert backend.records.get(Job, job.id) == job


def test_unknown_fields_are_ignored_and_a_newer_format_is_refused_by_name(backend):
    dataset = records.dataset(backend)
    body = mirrored(backend, dataset)[0]
    backend.redis.set(record_key(Dataset, dataset.id), json.dumps(body | {"later": 1}))
    assert backend.records.get(Dataset, dataset.id) == dataset
    backend.redis.set(record_key(Dataset, dataset.id), json.dumps(body | {"format": FORMAT + 1}))
    with pytest.raises(Invalid, match=f"{dataset.id} has format {FORMAT + 1}"):
        backend.records.get(Dataset, dataset.id)


def test_only_one_of_many_racing_workers_starts_a_job(backend):
    id = records.queued_job(backend).id
    with ThreadPoolExecutor(6) as pool:
        won = pool.map(lambda token: lifecycle.start(backend, id, records.worker(), token).token == token, "abcdef")
    assert sum(won) == 1


def test_a_superseded_attempt_changes_nothing(backend, tmp_path):
    job = records.running_job(backend, token="old")
    lifecycle.requeue(backend, job.id, "old", LOST, counted=True)
    current = lifecycle.start(backend, job.id, records.worker(), "new")
    records.finish(backend, job, "old", tmp_path)
    lifecycle.fail(backend, job.id, "old", LOST)
    lifecycle.requeue(backend, job.id, "old", LOST, counted=True)
    assert backend.records.get(Job, job.id) == current
    assert list(backend.records.scan(Model, "all")) == []


def test_a_final_status_stays(backend, tmp_path):
    job = records.running_job(backend)
    lifecycle.cancel(backend, job.id)
    assert records.finish(backend, job, records.TOKEN, tmp_path).status == "cancelled"
    with pytest.raises(Conflict, match="already succeeded"):
        lifecycle.cancel(backend, records.succeeded_job(backend, tmp_path).id)


def test_only_counted_attempts_use_up_a_job(backend):
    id = records.queued_job(backend).id
    statuses = []
    for counted in (True, False, False, True, True):
        lifecycle.start(backend, id, records.worker(), records.TOKEN)
        job = lifecycle.requeue(backend, id, records.TOKEN, LOST, counted=counted)
        statuses.append(job.status)
    assert statuses == ["queued"] * 4 + ["failed"]
    assert job.error.message == "Gave up after 3 attempts. Attempt 1: Gone. Attempt 4: Gone. Attempt 5: Gone."
