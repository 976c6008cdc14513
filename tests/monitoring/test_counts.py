"""Counts, their copy in the bucket, and Prometheus."""

import time
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.monitoring.conftest import BINS, photo
from traindock_core.store.endpoints import get_endpoint
from traindock_core.store.ids import new_id
from traindock_service.keeper.endpoints import back_up_endpoints
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.monitoring.periods import period_of
from traindock_service.monitoring.traffic import Traffic


def samples(app, name, **options):
    families = text_string_to_metric_families(app.api.get("/metrics", **options).text)
    return [(one.labels, one.value) for family in families for one in family.samples if one.name == f"traindock_{name}"]


def test_two_api_processes_add_to_the_same_counts_and_keep_no_photo(app, new_app, model, backend):
    other = new_app()
    ids = app.send(3, kinds=["cat"]) + other.send(2, kinds=["dog"])
    assert len(set(ids)) == 5
    assert other.api.post(f"{BINS}/predictions", data=b"no image").status_code == 422
    assert app.api.post(f"/v1/models/{model.id}/predictions", data=photo("cat", 0)).json["id"] is None
    sure = [
        app.api.post(f"/v1/models/{model.id}/predictions", data=photo(kind, n)).json["predictions"][0]["probability"]
        for kind, count in (("cat", 3), ("dog", 2))
        for n in range(count)
    ]

    health = app.health()
    assert (health["status"], health["predictions"], health["accuracy"], health["capture"]) == (
        "too_few",
        5,
        None,
        None,
    )
    expected = {"requests": 6, "errors": 1, "error_codes": {"bad_image": 1}, "classes": {"cat": 3, "dog": 2}}
    assert health["traffic"].items() >= (expected | {"unknown_share": None}).items()
    assert health["traffic"]["confidence"] == pytest.approx(sum(sure) / 5, abs=2e-4)
    for by in ("hour", "day"):
        periods = other.api.get(f"{BINS}/traffic?by={by}").json["data"]
        assert (sum(one["requests"] for one in periods), {one["model"] for one in periods}) == (6, {model.id})

    labels = {"endpoint": "bins", "model": model.id, "role": "live"}
    assert samples(other, "predictions_total") == samples(app, "prediction_seconds_count") == [(labels, 5)]
    assert samples(app, "prediction_errors_total") == [(labels | {"code": "bad_image"}, 1)]
    app.settle()
    assert not app.monitor.capturer._held
    assert not [one for one in backend.storage.list("") if one.key.startswith(("inboxes/", "endpoints/"))]


def test_prometheus_names_classes_only_to_a_key_of_their_project(app):
    app.send(3)

    def classes(headers):
        return {labels["label"]: value for labels, value in samples(app, "predicted_labels_total", headers=headers)}

    assert classes(app.key("ours")) == {"cat": 2, "dog": 1}
    for stranger in ({"Authorization": ""}, app.key("theirs", "shop"), app.key("public", endpoint="bins")):
        assert classes(stranger) == {"#0": 2, "#1": 1}


def test_each_model_has_counts_of_its_own(app, model, backend):
    app.send(3)
    later = backend.records.create(replace(model, id=new_id("model"))).id
    app.put(model=later)
    app.send(1)
    assert (app.health()["predictions"], app.health()["recent"]) == (1, 1)
    periods = app.api.get(f"{BINS}/traffic?by=day").json["data"]
    assert {one["model"]: one["predictions"] for one in periods} == {model.id: 3, later: 1}


def test_counts_and_feedback_outlast_redis_once_and_go_with_the_endpoint(app, backend):
    app.feedback(app.send(4)[0], "dog")
    app.settle()
    back_up_endpoints(backend, 0)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    app.send(1)
    for _ in range(2):
        backend.redis.delete("td:health:all_seen")
        app.settle()
    assert (app.health()["predictions"], app.health()["accuracy"]["images"]) == (5, 1)
    assert sum(one["predictions"] for one in app.api.get(f"{BINS}/traffic").json["data"]) == 5

    assert app.api.delete(BINS).status_code == 204
    purge_deleted(backend)
    assert (backend.redis.keys("td:health:ep_*"), list(backend.storage.list("endpoints/"))) == ([], [])


def test_a_period_holds_a_bounded_number_of_classes_and_expires(app, backend):
    traffic = Traffic(backend.redis, get_endpoint(backend.records, "bins").id)
    for start in range(0, 2000, 10):
        traffic.count("m", {"predictions": 10, **{f"class {n}": 1 for n in range(start, start + 10)}})
    total = period_of("m", traffic.total("m"))
    assert len(total.classes) < 620
    assert len(total.classes) + total.other_classes == total.predictions == 2000
    now = int(time.time())
    assert 6 * 86_400 < backend.redis.ttl(traffic.key("hour", max(traffic.periods("hour", 2)))) <= 7 * 86_400
    assert now - 86_400 < max(traffic.periods("day", 2)) <= now


def test_latency_is_read_from_the_histogram():
    counts = {"predictions": 100, "microseconds": 4_000_000, "latency 5": 90, "latency 9": 10}  # to 30, and to 100 ms
    period = period_of("m", counts)
    assert (period.mean_ms, period.median_ms, period.p95_ms) == (40, 25.6, 87.5)
