"""What the API says to requests that are wrong."""

import pytest

from tests import records


def problem(response, status, code):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert (response.json["status"], response.json["code"]) == (status, code)
    return response.json


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("epoch", 3, ["Did you mean epochs?", "batch_size"]),
        ("epochs", 0, ["0 is out of range", "1 to 10,000"]),
        ("epochs", 10**9, ["1 to 10,000"]),
        ("epochs", "3", ["'3' is not a whole number"]),
        ("epochs", 2.5, ["2.5 is not a whole number"]),
        ("epochs", True, ["True is not a whole number"]),
        ("learning_rate", -1, ["0.00000001 to 10"]),
        ("max_run_seconds", 1e8, ["100,000,000 is out of range", "to 31,536,000"]),
        ("image_size", 100_000, ["32 to 1,024"]),
        ("strategy", "all", ["'all'", "head, top, full"]),
        ("strategy", 1, ["head, top, full"]),
        ("device", "tpu", ["'tpu'", "cpu, cuda, xpu, directml, mps"]),
        ("device", "cuda:first", ["cuda:1"]),
        ("device", "cpu\n", ["cuda:1"]),
        ("model", "resnet51", ["'resnet51'", "resnet50, resnet18"]),
        ("dataset", "ds_absent", ["'ds_absent'"]),
        ("cache_features", "yes", ["true or false"]),
        ("metadata", {"text": "x" * 20_000}, ["16384"]),
        ("metadata", {"text": "\ud800"}, ["Unicode"]),
    ],
)
def test_a_bad_field_is_named_with_what_is_allowed(api, backend, field, value, words):
    response = api.post("/v1/jobs", json={"dataset": records.dataset(backend).id, field: value})
    assert (response.status_code, response.mimetype) == (422, "application/problem+json")
    assert [error["field"] for error in response.json["errors"]] == [field]
    assert all(word in response.json["detail"] for word in [field, *words]), response.json["detail"]
    assert api.get("/v1/jobs").json["data"] == []


@pytest.mark.parametrize("body", [b"{", b'{"dataset": NaN}', b"\xff\xfe\x00", b"[" * 100_000])
def test_a_body_that_is_not_json_is_refused(api, body):
    problem(api.post("/v1/jobs", data=body), 422, "invalid_json")


@pytest.mark.parametrize(
    ("body", "words"), [(b"", "dataset: Missing"), (b"[]", "JSON object"), (b"null", "JSON object")]
)
def test_a_body_that_is_no_job_is_refused(api, body, words):
    assert words in problem(api.post("/v1/jobs", data=body), 422, "invalid_request")["detail"]


def test_options_that_contradict_each_other_are_refused(api, backend):
    body = {"dataset": records.dataset(backend).id, "strategy": "full", "cache_features": True}
    problem(api.post("/v1/jobs", json=body), 422, "cannot_cache")


@pytest.mark.parametrize("query", ["limit=0", "limit=many", "limt=5", "status=done"])
def test_a_bad_query_is_named(api, query):
    assert problem(api.get(f"/v1/jobs?{query}"), 422, "invalid_request")["errors"][0]["field"] == query.split("=")[0]


def test_every_v1_route_needs_the_key(api):
    rules = [rule for rule in api.application.url_map.iter_rules() if rule.rule.startswith("/v1")]
    assert len(rules) > 20
    for rule in rules:
        method = (rule.methods - {"HEAD", "OPTIONS"}).pop()
        path = rule.rule.replace("<int:number>", "1")
        for header, code in [("", "missing_key"), ("Bearer wrong", "wrong_key"), ("Bearer é", "wrong_key")]:
            problem(api.open(path, method=method, headers={"Authorization": header}), 401, code)


def test_probes_and_the_spec_need_none(api):
    for path in ("/healthz", "/readyz", "/openapi.yaml"):
        assert api.get(path, headers={"Authorization": ""}).status_code == 200


def test_unknown_routes_methods_and_ids_are_problems(api):
    problem(api.get("/v1/nothing"), 404, "not_found")
    assert "POST" in problem(api.put("/v1/jobs"), 405, "method_not_allowed")["detail"]
    for path in ("jobs/x", "jobs/x/events", "jobs/x/events/stream", "jobs/x/metrics", "datasets/x", "models/x"):
        assert "'x'" in problem(api.get(f"/v1/{path}"), 404, "not_found")["detail"]


def test_an_empty_cut_off_or_form_upload_stores_nothing(api, backend):
    problem(api.post("/v1/datasets"), 422, "empty_body")
    problem(api.post("/v1/datasets", data={"a": "b"}, content_type="multipart/form-data"), 422, "form_upload")
    as_under_gunicorn = {"CONTENT_LENGTH": "100", "wsgi.input_terminated": True}
    problem(api.post("/v1/datasets", data=b"PK", environ_overrides=as_under_gunicorn), 422, "upload_cut_off")
    assert api.get("/v1/datasets").json["data"] == []
    assert list(backend.storage.list("datasets/")) == []


def test_an_untrusted_redis_is_a_503_and_never_a_404(api, backend):
    job = records.queued_job(backend)
    backend.redis.flushall()
    for path in (f"/v1/jobs/{job.id}", "/v1/jobs", "/readyz"):
        problem(response := api.get(path), 503, "restoring")
        assert response.headers["Retry-After"]
    assert api.get("/healthz").status_code == 200
