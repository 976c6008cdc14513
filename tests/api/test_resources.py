import hashlib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from tests import records
from tests.records import WEIGHTS
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.scheduling import lifecycle


def test_a_new_job_echoes_its_request(api, backend):
    dataset = records.dataset(backend, "ingesting")
    response = api.post("/v1/jobs", json={"dataset": dataset.id, "epochs": 3, "metadata": {"order": [7, "é"]}})
    job = response.json
    assert (response.status_code, job["status"], job["attempt"], job["plan"]) == (202, "queued", 0, None)
    assert (job["spec"]["model"], job["spec"]["epochs"], job["metadata"]) == ("resnet50", 3, {"order": [7, "é"]})
    assert job["waiting_for"] == f"the dataset {dataset.id} to be ingested"
    assert api.get(f"/v1/jobs/{job['id']}").json == job


def test_a_job_for_an_absent_device_says_what_it_waits_for(api, backend):
    backend.fleet.heartbeat(records.worker("box"))
    job = api.post("/v1/jobs", json={"dataset": records.dataset(backend).id, "device": "xpu"}).json
    assert job["waiting_for"] == "a worker with device xpu; online: box (cpu, torch: fp32, bf16)"
    assert [(w["name"], w["job"]) for w in api.get("/v1/workers").json["data"]] == [("box", None)]
    takes = [records.queued_job(backend).id]
    assert api.get("/v1/workers").json["data"][0]["queue"] == takes


def test_pages_hold_each_job_once_newest_first(api, backend):
    ids = [records.queued_job(backend).id for _ in range(5)]
    lifecycle.cancel(backend, ids[1])
    first = api.get("/v1/jobs?limit=3").json
    second = api.get(f"/v1/jobs?limit=2&after={first['data'][-1]['id']}").json
    assert [job["id"] for job in first["data"] + second["data"]] == ids[::-1]
    assert (first["has_more"], second["has_more"]) == (True, False)
    assert [job["id"] for job in api.get("/v1/jobs?status=cancelled").json["data"]] == [ids[1]]
    assert [one["name"] for one in api.get("/v1/backbones?after=resnet18").json["data"]] == ["resnet50", "siglip2_base"]


def test_what_is_in_use_cannot_be_deleted(api, backend):
    job = records.queued_job(backend)
    paths = [f"/v1/jobs/{job.id}", f"/v1/datasets/{job.spec.dataset}"]
    assert [api.delete(path).json["code"] for path in paths] == ["job_not_finished", "dataset_in_use"]
    assert api.post(f"/v1/jobs/{job.id}/cancel").json["status"] == "cancelled"
    assert [api.delete(path).status_code for path in paths] == [204, 204]
    assert [api.get(path).status_code for path in paths] == [404, 404]


def test_a_model_outlives_its_job(api, backend, tmp_path):
    job = records.succeeded_job(backend, tmp_path)
    weights = {"name": "model.safetensors", "size": 1024, "sha256": hashlib.sha256(WEIGHTS).hexdigest()}
    assert weights in api.get(f"/v1/jobs/{job.id}/artifacts").json["data"]
    api.delete(f"/v1/jobs/{job.id}")
    assert [model["classes"] for model in api.get("/v1/models").json["data"]] == [["cat", "dog"]]
    assert api.get(f"/v1/models/{job.result.model}/artifacts/model.safetensors").data == WEIGHTS


@pytest.mark.parametrize(
    ("headers", "status", "body"),
    [
        ({"Range": "bytes=10-19"}, 206, WEIGHTS[10:20]),
        ({"Range": "bytes=1000-"}, 206, WEIGHTS[1000:]),
        ({"Range": "bytes=-4"}, 206, WEIGHTS[-4:]),
        ({"Range": "bytes=-5000"}, 206, WEIGHTS),
        ({"Range": "bytes=10-19", "If-Range": '"another"'}, 200, WEIGHTS),
        ({"Range": "bytes=1024-"}, 416, None),
    ],
    ids=range(6),
)
def test_downloads_honour_range(api, backend, tmp_path, headers, status, body):
    job = records.succeeded_job(backend, tmp_path)
    response = api.get(f"/v1/jobs/{job.id}/artifacts/model.safetensors", headers=headers)
    assert response.status_code == status
    assert response.data == body if body else response.headers["Content-Range"] == "bytes */1024"


def test_the_event_stream_resumes_after_the_last_event_and_ends(api, backend, tmp_path):
    job = records.succeeded_job(backend, tmp_path)
    events = api.get(f"/v1/jobs/{job.id}/events").json["data"]
    assert [event["data"]["status"] for event in events] == ["queued", "running", "succeeded"]
    stream = api.get(f"/v1/jobs/{job.id}/events/stream", headers={"Last-Event-ID": events[0]["id"]}).text
    assert [line[4:] for line in stream.splitlines() if line.startswith("id: ")] == [e["id"] for e in events[1:]]
    assert stream.endswith("event: end\ndata: {}\n\n")


def test_the_served_spec_is_the_committed_one(api):
    assert api.get("/openapi.yaml").text == (Path(__file__).parents[2] / "openapi.yaml").read_text()


def test_epochs_are_thinned_on_request_and_keep_the_last(api, backend):
    job = records.running_job(backend)
    blank = EpochMetrics(**{one.name: None for one in fields(EpochMetrics) if one.init})
    for epoch in range(1, 11):
        backend.journal.set_epoch(job.id, replace(blank, epoch=epoch))
    assert [one["epoch"] for one in api.get(f"/v1/jobs/{job.id}/metrics?max_epochs=4").json["epochs"]] == [1, 4, 7, 10]
