"""Endpoints, with tiny models that need no training."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest
import yaml

from harness.cluster import KEY
from harness.pictures import shape
from harness.servers import until
from tests import records
from tests.serving import app_for
from traindock_core.entities import Agreement, Endpoint, Failure, Job, Model, Move
from traindock_core.errors import NotFound
from traindock_core.kinds.promote import PromoteResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.orders import order_for
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id
from traindock_service.api.app import create_app, openapi_yaml
from traindock_service.api.context import SERVICE
from traindock_service.keeper import endpoints as keeping
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import keys
from traindock_service.predictors import PredictorPool

BINS = "/v1/endpoints/bins"
PHOTO = shape("circle", 0)
SITE = "https://app.example.com"


@pytest.fixture(scope="module")
def predictors(redis_server, tmp_path_factory):
    """Starting their processes would take most of each test. So they last, and each bucket is in the same place."""
    folder = tmp_path_factory.mktemp("endpoints")
    settings = Settings(api_key=KEY, redis_url=redis_server.url, storage_url=str(folder / "bucket"), data_dir=folder)
    with closing(PredictorPool(settings)) as predictors:
        yield predictors


@pytest.fixture
def settings(predictors):
    shutil.rmtree(predictors._settings.storage_url, ignore_errors=True)
    return predictors._settings


@pytest.fixture
def api(backend, predictors):
    client = app_for(backend, predictors).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    with closing(client.application.extensions[SERVICE].preloader):
        yield client


@pytest.fixture
def models(backend, tmp_path):
    records.write_tiny_model(tmp_path)
    return [records.succeeded_job(backend, tmp_path).result.model for _ in range(3)]


@pytest.fixture
def bins(api, models):
    assert api.put(BINS, json={"model": models[0]}).status_code == 200


def live(api):
    return api.post(f"{BINS}/predictions", data=PHOTO).json["model"]


def latest_entry(api):
    return api.get(f"{BINS}/history?refusals=true").json["data"][0]


def variant(backend, id, **changes):
    return backend.records.create(replace(backend.records.get(Model, id), id=new_id("model"), **changes)).id


def bearer(backend, name, project="default", **options):
    return {"Authorization": f"Bearer {keys.create(backend, name, project, read_only=False, **options)[1]}"}


def test_an_endpoint_moves_with_no_worker_and_remembers_who_moved_it_through_the_loss_of_redis(
    api, backend, models, bins
):
    answer = api.post(f"{BINS}/predictions?explain=true", data=PHOTO).json
    assert (answer["model"], answer["unknown"], answer["explanation"]) == (
        (models[0], None, {"heat_map": None, "nearest": None, "label_heat_maps": None})
    )
    job = api.post(f"{BINS}/promote", json={"model": models[1]}, headers=bearer(backend, "release bot")).json
    assert (job["status"], job["result"]["promoted"], job["created_by"]) == ("succeeded", True, "release bot")
    assert live(api) == models[1]
    assert api.post(f"{BINS}/promote", json={"model": models[1]}).json["result"]["promoted"] is False
    assert api.post(f"{BINS}/rollback").json["previous"] == models[1]
    api.put(BINS, json={"model": models[2]})

    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert [(one["action"], one["model"], one["created_by"]) for one in api.get(f"{BINS}/history").json["data"]] == [
        ("set", models[2], "first"),
        ("rollback", models[0], "first"),
        ("promote", models[1], "release bot"),
        ("create", models[0], "first"),
    ]
    assert live(api) == models[2]
    of_model, of_endpoint = (
        [one["action"] for one in api.get(f"/v1/audit?record={id}").json["data"]] for id in (models[2], "bins")
    )
    assert of_model == ["put_endpoint", "create_model"]
    # The promotion that moved nothing is there too, as it made a job.
    assert of_endpoint == ["put_endpoint", "roll_back_endpoint", *["promote_model"] * 2, "put_endpoint"]


def test_a_repeated_request_moves_it_once(api, models, bins):
    assert api.post(f"{BINS}/rollback").json["code"] == "no_previous_model"
    first = api.post(f"{BINS}/promote", json={"model": models[1]}, headers={"Idempotency-Key": "a"}).json
    for _ in range(2):
        assert api.post(f"{BINS}/rollback", headers={"Idempotency-Key": "b"}).json["model"] == models[0]
    again = api.post(f"{BINS}/promote", json={"model": models[1]}, headers={"Idempotency-Key": "a"}).json
    api.put(BINS, json={"model": models[0]})
    assert (again["id"], live(api), len(api.get(f"{BINS}/history").json["data"])) == (first["id"], models[0], 3)


def test_the_last_two_models_cannot_be_deleted_until_the_endpoint_is(api, backend, models, bins):
    for model in models[1:]:
        api.put(BINS, json={"model": model})
    assert [api.delete(f"/v1/models/{id}").status_code for id in models] == [204, 409, 409]
    assert "bins" in api.delete(f"/v1/models/{models[1]}").json["detail"]
    assert backend.records.count(Move, "all") == 3
    assert api.delete(BINS).status_code == 204
    purge_deleted(backend)
    assert (api.delete(f"/v1/models/{models[2]}").status_code, backend.records.count(Move, "all")) == (204, 0)


def test_a_model_that_lacks_a_class_is_refused_unless_that_is_allowed(api, backend, models, bins):
    body = {"model": variant(backend, models[1], classes=("cat", "Dog"))}
    for more in ({}, {"if_better": True}):
        refused = api.post(f"{BINS}/promote", json=body | more).json
        assert (refused["code"], "'dog'" in refused["detail"]) == ("missing_classes", True)
        last = latest_entry(api)
        assert (last["action"], last["model"], last["previous"]) == ("refuse", body["model"], models[0])
        assert (last["error"]["message"], last["created_by"]) == (refused["detail"], "first")
    assert "promote_model" not in [one["action"] for one in api.get("/v1/audit").json["data"]]
    assert api.post(f"{BINS}/promote", json=body | {"allow_missing_classes": True}).json["result"]["promoted"]


def test_a_model_that_cannot_be_loaded_never_goes_live(api, backend, models, bins):
    files = tuple(replace(one, sha256="0" * 64) for one in backend.records.get(Model, models[1]).files)
    body = {"model": variant(backend, models[1], files=files)}
    for refused in (api.put(BINS, json=body), api.post(f"{BINS}/promote", json=body)):
        assert (refused.status_code, refused.json["code"]) == (409, "model_failed")
    assert (live(api), latest_entry(api)["error"]["code"]) == (models[0], "model_failed")


def test_a_process_that_does_not_load_the_model_in_time_stops_the_move(api, backend, models, bins, monkeypatch):
    list(backend.preloads.listen("silent", backend.preloads.latest()))
    ask = backend.preloads.ask
    monkeypatch.setattr(
        backend.preloads, "ask", lambda model, _: backend.redis.set("td:server:silent", 1) and ask(model, 0.2)
    )
    refused = api.post(f"{BINS}/promote", json={"model": models[1]}).json
    assert (refused["code"], "TRAINDOCK_PREDICT_SECONDS" in refused["detail"]) == ("model_failed", True)
    assert live(api) == models[0]


def test_a_model_whose_export_disagrees_goes_live_by_no_route(api, backend, models, bins):
    agreement = Agreement(reference="torch", images=8, same_top1=1, largest_difference=0.2)
    body = {"model": (faulty := variant(backend, models[1], agreement=agreement))}
    backend.records.update(Endpoint, api.get(BINS).json["id"], lambda old: replace(old, previous=faulty))
    for refused in (
        api.put(BINS, json=body),
        api.put("/v1/endpoints/new", json=body),
        api.post(f"{BINS}/promote", json=body),
        api.post(f"{BINS}/promote", json=body | {"if_better": True}),
        api.post(f"{BINS}/rollback"),
        api.post(f"/v1/models/{faulty}/optimize"),
        api.post(f"/v1/models/{faulty}/ship"),
    ):
        assert (refused.status_code, refused.json["code"]) == (409, "export_disagrees")
    assert [one["code"] for one in api.get(f"/v1/models/{faulty}").json["warnings"]] == ["export_disagrees"]
    rounded = variant(backend, models[1], agreement=agreement, precision="int8")
    assert (live(api), api.get(f"/v1/models/{rounded}").json["warnings"]) == (models[0], [])


def test_a_move_that_expects_other_models_is_refused(api, models, bins):
    first, second, third = models
    for model in (second, third, second):  # so the live model is as it was, and the previous one is not
        api.put(BINS, json={"model": model})
    for action, body in (
        ("promote", {"model": first, "expected_model": third}),
        ("promote", {"model": first, "expected_model": third, "if_better": True}),
        ("rollback", {"expected_model": third}),
        ("rollback", {"expected_model": second, "expected_previous": first}),
    ):
        refused = api.post(f"{BINS}/{action}", json=body)
        assert (refused.status_code, refused.json["code"], live(api)) == (409, "endpoint_moved", second)
    body = {"expected_model": second, "expected_previous": third}
    for _ in range(2):  # a repeat is no conflict
        assert api.post(f"{BINS}/rollback", json=body, headers={"Idempotency-Key": "a"}).json["model"] == third
    assert api.post(f"{BINS}/promote", json={"model": first, "expected_model": third}).json["result"]["promoted"]


def comparing(api, backend, model, **options):
    id = api.post(f"{BINS}/promote", json={"model": model, "if_better": True, **options}).json["id"]
    return lifecycle.start(backend, id, records.worker(), records.TOKEN)


def conclude(backend, job, live_model, verdict="better"):
    outcome = Outcome(result=PromoteResult(promoted=verdict == "better", verdict=verdict, live_model=live_model))
    return lifecycle.succeed(backend, job.id, records.TOKEN, outcome)


@pytest.mark.parametrize("verdict", ["better", "undecided", "worse"])
def test_any_verdict_on_a_model_that_is_no_longer_live_is_dropped(api, backend, models, bins, verdict):
    plain, expecting = (comparing(api, backend, models[1], **more) for more in ({}, {"expected_model": models[0]}))
    api.put(BINS, json={"model": models[2]})
    assert conclude(backend, plain, models[0], verdict).status == "queued"
    assert conclude(backend, expecting, models[0], verdict).error.code == "endpoint_moved"
    assert "move_endpoint" not in [one["action"] for one in api.get("/v1/audit").json["data"]]
    assert live(api) == models[2]
    conclude(backend, comparing(api, backend, models[1]), models[2], verdict)  # whereas one on the live model counts
    assert ("move_endpoint" in [one["action"] for one in api.get("/v1/audit").json["data"]]) == (verdict == "better")


def test_refusals_outlast_their_jobs_are_listed_only_if_asked_for_and_are_bounded(
    api, backend, models, bins, monkeypatch
):
    def history(**query):
        return api.get(f"{BINS}/history", query_string=query).json

    first, second, third = models
    api.delete(f"/v1/jobs/{conclude(backend, comparing(api, backend, second), first, 'worse').id}")
    api.put(BINS, json={"model": third})
    failed = lifecycle.fail(backend, comparing(api, backend, second).id, records.TOKEN, Failure("model_failed", "No."))
    api.post(f"{BINS}/promote", json={"model": third, "if_better": True})  # it is live, and so is not refused
    whole = history(refusals=True)["data"]
    assert [(one["action"], one["model"], one["previous"]) for one in whole] == [
        ("refuse", second, third),
        ("set", third, first),
        ("refuse", second, first),
        ("create", first, None),
    ]
    assert (whole[0]["job"], whole[0]["error"]["code"], whole[0]["created_by"]) == (failed.id, "model_failed", "first")
    assert history()["data"] == whole[1::2]
    assert history(refusals=True, limit=2) == {"data": whole[:2], "has_more": True}
    assert history(refusals=True, limit=2, after=whole[1]["id"]) == {"data": whole[2:], "has_more": False}
    assert api.post(f"{BINS}/rollback").json["model"] == first

    monkeypatch.setattr(keeping, "REFUSALS_KEPT", 1)
    keeping.drop_old_refusals(backend)
    assert history(refusals=True)["data"][1:] == [*whole[:2], whole[3]]
    api.delete(BINS)
    purge_deleted(backend)
    assert backend.records.count(Move, "all") == 0


def test_a_promotion_never_moves_a_later_endpoint_of_the_same_name(api, backend, models, bins):
    job = comparing(api, backend, models[1])
    api.delete(BINS)
    api.put(BINS, json={"model": models[0]})
    with pytest.raises(NotFound, match="bins was deleted"):
        order_for(backend, job, records.worker())
    assert (conclude(backend, job, models[0]).error.code, live(api)) == ("input_deleted", models[0])


@pytest.mark.parametrize("made_again", [False, True])
@pytest.mark.parametrize("route", ["jobs", "sweeps"])
def test_training_neither_moves_nor_makes_an_endpoint_in_place_of_the_one_that_it_named(
    api, backend, models, bins, tmp_path, route, made_again
):
    made = api.post(f"/v1/{route}", json={"dataset": records.dataset(backend).id, "endpoint": "bins"}).json
    id = made["trials"][0]["job"] if route == "sweeps" else made["id"]
    job = lifecycle.start(backend, id, records.worker(), records.TOKEN)
    api.delete(BINS)
    if made_again:
        api.put(BINS, json={"model": models[0]})
    promotion = backend.records.get(Job, records.finish(backend, job, records.TOKEN, tmp_path).result.promotion)
    lifecycle.start(backend, promotion.id, records.worker(), records.TOKEN)
    assert conclude(backend, promotion, models[0] if made_again else None).error.code == "input_deleted"
    assert [one["model"] for one in api.get("/v1/endpoints").json["data"]] == [models[0]] * made_again


def test_every_api_process_has_the_model_before_the_switch(api, backend, models, bins):
    other = create_app(backend)
    try:
        other.test_client().post(f"{BINS}/predictions", data=PHOTO, headers={"Authorization": f"Bearer {KEY}"})
        until(lambda: len(backend.preloads._online()) == 2)
        api.post(f"{BINS}/promote", json={"model": models[1]})
        assert any(
            models[1] in one.models and not one.busy_since for one in other.extensions[SERVICE].predictors._slots
        )
    finally:
        other.extensions[SERVICE].close()


@pytest.mark.parametrize(
    ("name", "body", "field"),
    [
        ("a b", {"model": "x"}, "name"),
        ("model_1", {"model": "x"}, "name"),
        ("bins", {}, "model"),
        ("bins", {"model": "resnet50"}, "model"),
        ("bins", {"model": "x", "origins": ["app.example.com"]}, "origins.0"),
        ("bins", {"model": "x", "origins": [f"{SITE}/page"]}, "origins.0"),
    ],
)
def test_a_wrong_request_names_its_field(api, name, body, field):
    refused = api.put(f"/v1/endpoints/{name}", json=body)
    assert (refused.status_code, [one["field"] for one in refused.json["errors"]]) == (422, [field])


def test_a_predict_only_key_can_call_its_endpoint_and_nothing_else(api, backend, models, bins):
    api.put("/v1/endpoints/other", json={"model": models[0]})
    headers, allowed = bearer(backend, "app", endpoint="bins"), []
    for path, item in yaml.load(openapi_yaml(), yaml.CSafeLoader)["paths"].items():
        for method in item.keys() - {"parameters"} if path.startswith("/v1") else ():
            url = path.format(id=models[0], name="bins", number=1, image="a")
            if (status := api.open(url, method=method, headers=headers, data=PHOTO).status_code) != 403:
                allowed.append((url, status))
    assert allowed == [(f"{BINS}/predictions", 200), (f"{BINS}/feedback", 422)]
    assert api.post("/v1/endpoints/other/predictions", headers=headers, data=PHOTO).json["code"] == "predict_only_key"
    assert api.post("/session", json={"key": headers["Authorization"].split()[1]}).status_code == 403
    elsewhere = bearer(backend, "app", "another", endpoint="bins")
    assert api.post(f"{BINS}/predictions", headers=elsewhere, data=PHOTO).status_code == 404


def test_only_a_listed_origin_is_let_in_and_only_to_predictions(api, models, bins):
    assert api.put(BINS, json={"origins": ["HTTPS://App.Example.com:443/"]}).json["origins"] == [SITE]
    assert api.put(BINS, json={"model": models[1]}).json["origins"] == [SITE]

    def call(method, url, origin, **more):
        answer = api.open(url, method=method, headers={"Origin": origin, **more}, data=PHOTO)
        return answer.status_code, answer.headers.get("Access-Control-Allow-Origin")

    assert call("OPTIONS", f"{BINS}/predictions", SITE, Authorization="") == (204, SITE)
    assert call("POST", f"{BINS}/predictions", SITE) == (200, SITE)
    assert call("POST", f"{BINS}/predictions", SITE, Authorization="Bearer wrong") == (401, SITE)
    assert call("OPTIONS", f"{BINS}/predictions", f"{SITE}.example.net", Authorization="") == (403, None)
    assert call("GET", BINS, SITE) == (200, None)
