"""Keys, projects, limits, idempotency, metrics and logs."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.cluster import KEY
from harness.inboxes import fill
from harness.pictures import spots
from tests import records
from tests.serving import app_for
from traindock_core.entities import Key
from traindock_core.process.logs import JsonFormatter
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import keys


def client(backend, token=KEY, **settings):
    backend.settings = replace(backend.settings, **settings)
    api = app_for(backend).test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return api


def test_keys_are_stored_hashed_and_a_revoked_one_stays_revoked(backend):
    (revoked, gone), (_, kept) = (keys.create(backend, name, "lab", read_only=False) for name in "ab")
    backend.records.delete(Key, revoked.id)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    forged = kept[:-4] + "AAAA"
    assert [client(backend, token).get("/v1/jobs").status_code for token in (kept, gone, forged)] == [200, 401, 401]
    stored = b"".join(chunk for entry in backend.storage.list("records/") for chunk in backend.storage.read(entry.key))
    assert kept[-43:].encode() not in stored


def test_a_read_only_key_changes_nothing(backend):
    api = client(backend, keys.create(backend, "viewer", "default", read_only=True)[1])
    job = records.queued_job(backend)
    assert api.get(f"/v1/jobs/{job.id}").status_code == 200
    for rule in api.application.url_map.iter_rules():
        for method in rule.methods & {"POST", "PUT", "PATCH", "DELETE"} if rule.rule.startswith("/v1") else ():
            code = api.open(rule.rule.replace("<int:number>", "1"), method=method).json["code"]
            assert (code == "read_only_key") != rule.rule.endswith(("/predictions", "/estimates"))


def test_a_project_sees_nothing_of_anothers(api, backend, tmp_path):
    job, busy = records.succeeded_job(backend, tmp_path), records.running_job(backend)
    backend.fleet.heartbeat(records.worker())
    backend.fleet.renew(busy.id, "w1")
    upload = api.post("/v1/uploads", json={"size": 1}).json["id"]
    ids = {"jobs": job.id, "models": job.result.model, "datasets": job.spec.dataset, "uploads": upload}
    ids |= {
        "profiles": job.id,
        "overviews": job.spec.dataset,
        "keys": api.post("/v1/keys", json={"name": "ours"}).json["id"],
        "sweeps": api.post("/v1/sweeps", json={"dataset": job.spec.dataset}).json["id"],
        "comparisons": api.post("/v1/comparisons", json={"dataset": job.spec.dataset}).json["id"],
        "inboxes": api.post("/v1/inboxes", json={"name": "heap"}).json["id"],
    }
    fill(backend, ids["inboxes"], {"a.png": spots([], 0)})
    assert api.get(f"/v1/inboxes/{ids['inboxes']}/images/a.png/file").status_code == 200
    bodies = {"inboxes.add_images": {"source": upload}, "inboxes.read_words": {"words": "a cat"}}
    bodies["deploying.export"] = {"format": "litert"}
    other = client(backend, keys.create(backend, "other", "lab", read_only=False, admin=True)[1])
    for rule in other.application.url_map.iter_rules():
        if "<id>" in rule.rule:
            path = rule.rule.replace("<id>", ids[rule.rule.split("/")[2]]).replace("<name>", "model.safetensors")
            method = (rule.methods - {"HEAD", "OPTIONS"}).pop()
            path = path.replace("<image>", "a.png") + "?name=a.png" * (rule.endpoint == "inboxes.delete_images")
            body = {"name": "mine"} if method == "PATCH" else bodies.get(rule.endpoint)
            assert other.open(path.replace("<int:number>", "1"), method=method, json=body).status_code == 404, path
    kinds = ("jobs", "models", "datasets", "comparisons", "sweeps", "inboxes")
    assert [other.get(f"/v1/{kind}").json["data"] for kind in kinds] == [[]] * 6
    assert other.get(f"/v1/profiles?id={job.result.model}").status_code == 404
    assert other.post("/v1/models", json={"source": upload}).json["code"] == "unknown_source"
    assert other.post("/v1/jobs", json={"dataset": job.spec.dataset}).json["code"] == "unknown_dataset"
    assert other.post("/v1/datasets/import", json={"source": upload}).json["code"] == "unknown_source"

    own = records.dataset(backend, project="lab")
    assert other.post("/v1/jobs", json={"dataset": own.id, "model": job.result.model}).json["code"] == "unknown_model"
    assert other.post("/v1/jobs", json={"dataset": own.id}).json["waiting_for"] == "its turn on w1"
    assert [(one["busy"], one["job"]) for one in other.get("/v1/workers").json["data"]] == [(True, None)]
    assert len(api.get("/v1/jobs?kind=train").json["data"]) == 3


def test_one_idempotency_key_makes_one_job_in_a_race_and_after_redis_is_lost(backend):
    body, headers = {"dataset": records.dataset(backend).id}, {"Idempotency-Key": "order 7"}
    app = client(backend).application

    def post(json=body):
        return app.test_client().post("/v1/jobs", json=json, headers=headers | {"Authorization": f"Bearer {KEY}"}).json

    with ThreadPoolExecutor(8) as pool:
        ids = {answer["id"] for answer in pool.map(lambda _: post(), range(8))}
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert {post()["id"]} == ids == {job["id"] for job in client(backend).get("/v1/jobs").json["data"]}
    assert post(body | {"epochs": 2})["code"] == "idempotency_key_reused"


@pytest.mark.parametrize(
    ("path", "body"),
    [("datasets", b"archive"), ("datasets/import", b'{"source": "digits"}'), ("uploads", b'{"size": 1}')],
)
def test_the_other_creating_routes_are_idempotent(api, path, body):
    first, repeat, other = (
        api.post(f"/v1/{path}", data=body, headers={"Idempotency-Key": key}).json["id"] for key in "aab"
    )
    assert first == repeat != other


def test_jobs_are_filtered_by_metadata_and_status(api, backend):
    dataset = records.dataset(backend).id
    tags = [{"user": "a=b", "n": 7}, {"user": "a=b", "n": 8}, {"user": "c", "n": 7}]
    ids = [api.post("/v1/jobs", json={"dataset": dataset, "metadata": one}).json["id"] for one in tags]
    assert api.post(f"/v1/jobs/{ids[1]}/pause").json["status"] == "paused"
    queries = {
        "metadata=user=a=b": [1, 0],
        "metadata=n=7&metadata=user=c": [2],
        "metadata=user=a=b&status=paused": [1],
        "metadata=n=9": [],
    }
    for query, expected in queries.items():
        assert [ids.index(job["id"]) for job in api.get(f"/v1/jobs?{query}").json["data"]] == expected


def test_each_limit_refuses_with_its_setting(backend):
    job = records.queued_job(backend)
    api = client(backend, max_queued_jobs=1, max_streams=1)
    api.post(f"/v1/jobs/{job.id}/pause")
    stream = api.get(f"/v1/jobs/{job.id}/events/stream")
    second = api.get(f"/v1/jobs/{job.id}/events/stream")
    stream.close()
    with api.get(f"/v1/jobs/{job.id}/events/stream") as third:
        assert third.status_code == 200
    slow = client(backend, requests_per_second=0.001)
    refusals = {
        "MAX_STREAMS": second,
        "MAX_QUEUED_JOBS": api.post("/v1/jobs", json={"dataset": job.spec.dataset}),
        "REQUESTS_PER_SECOND": [slow.get("/v1/jobs") for _ in range(2)][-1],
    }
    for setting, response in refusals.items():
        assert (response.status_code, setting in response.json["detail"], "Retry-After" in response.headers) == (
            429,
            True,
            True,
        )
    assert api.post("/v1/jobs", data=b" " * 2_000_000).status_code == 413


def test_prometheus_reads_queues_and_outcomes(api, backend, tmp_path):
    records.succeeded_job(backend, tmp_path)
    records.queued_job(backend, device="cuda")
    families = text_string_to_metric_families(api.get("/metrics").text)
    found = {
        (one.name.removeprefix("traindock_"), *one.labels.values()): one.value for f in families for one in f.samples
    }
    assert [
        found[key]
        for key in [("queue_depth", "cuda"), ("jobs_finished_total", "succeeded"), ("attempts_started_total", "cpu")]
    ] == [1] * 3
    assert found["queue_oldest_seconds", "cuda"] > 0 < found["queue_wait_seconds_total", "cpu"]


def test_a_log_line_is_json_with_ids_and_no_secret_or_forged_line(api, backend, caplog):
    job, (_, token) = records.queued_job(backend), keys.create(backend, "leaked", "default", read_only=True)
    caplog.handler.setFormatter(JsonFormatter())
    with caplog.at_level(logging.INFO, "traindock_service"):
        response = api.get(f"/v1/jobs/{job.id}/artifacts/{token}%0Aforged", headers={"X-Request-Id": "trace-1"})
        logging.getLogger("traindock_service").info("Cannot reach redis://:hunter2@host")
    line, _ = map(json.loads, caplog.text.splitlines())
    assert (line["request_id"], line["job_id"], line["status"]) == (response.headers["X-Request-Id"], job.id, 404)
    assert not any(secret in caplog.text for secret in (token, KEY, "hunter2"))
