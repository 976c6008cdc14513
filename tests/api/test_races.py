"""Requests that cross each other."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import records
from traindock_core.entities import Dataset, IngestOptions, Job, Request
from traindock_core.errors import Conflict
from traindock_service.operations import admission, datasets, record_files


def test_uploads_at_once_with_one_idempotency_key_leave_one_archive(backend):
    all_sending = threading.Barrier(8)

    class Body(io.BytesIO):
        def read(self, size):
            if not self.tell():
                all_sending.wait(60)
            return super().read(size)

    def upload(_):
        return datasets.upload(backend, Body(b"zip"), 3, None, IngestOptions(), Request(key="one", content="same")).id

    with ThreadPoolExecutor(8) as pool:
        (id,) = set(pool.map(upload, range(8)))
    assert [entry.key.split("/")[1] for entry in backend.storage.list("uploads/")] == [
        backend.records.get(Dataset, id).upload
    ]


def test_a_job_is_refused_if_its_dataset_is_deleted_after_the_check(backend, api, monkeypatch):
    dataset = records.dataset(backend)
    monkeypatch.setattr(admission, "check_room", lambda _: datasets.delete(backend, dataset.id))
    answer = api.post("/v1/jobs", json={"dataset": dataset.id})
    assert (answer.status_code, answer.json["code"], backend.records.count(Job, "all")) == (422, "unknown_dataset", 0)


def test_a_deletion_is_refused_if_a_job_is_made_after_the_check(backend):
    dataset = records.dataset(backend)

    def check_and_be_overtaken(found):
        record_files.refuse_if_used(backend, found)
        records.queued_job(backend, dataset=dataset.id)

    with pytest.raises(Conflict, match="in use"):
        backend.records.delete(Dataset, dataset.id, check_and_be_overtaken)
    assert backend.records.get(Dataset, dataset.id) == dataset
