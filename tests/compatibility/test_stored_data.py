"""A data folder that a release wrote, opened by this version."""

import functools
import hashlib
import json
import re
import shutil
import sys

import httpx
import jsonschema_rs
import pytest
import yaml

from harness.behaviour import PATIENT, differences, observe_downloads
from harness.embedded import EmbeddedStack
from harness.pictures import shape
from harness.servers import Process
from tests.compatibility.breaks import operations
from traindock import Client
from traindock_service.api.app import openapi_yaml

CHANGING = {"waiting_for"}
# A break that was made on purpose. Release 0.2.0 held other figures under these names.
NULL_WITH_SEVERAL_LABELS = {"top1", "validation_top1", "balanced_accuracy"}


@pytest.fixture
def data(release, tmp_path):
    return shutil.copytree(release / "data", tmp_path / "data")


@pytest.fixture
def recorded(release):
    return json.loads((release / "answers.json").read_text())


def connect(stack, key):
    return httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {key}", "Training-key": key}, timeout=60)


def changes(old, new, where, ignored):
    """Yield a line for each value that `new` has lost or changed. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        has_several_labels = old.get("mean_average_precision") or old.get("validation_mean_average_precision")
        if has_several_labels:
            old = old | dict.fromkeys(old.keys() & NULL_WITH_SEVERAL_LABELS)
        for key in old.keys() - ignored:
            yield from changes(old[key], new.get(key, "<gone>"), f"{where}.{key}", ignored)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, f"{where}[{at}]", ignored)
    elif old != new:
        yield f"{where} was {old!r}, and is {new!r}"


@functools.cache
def todays_answers():
    """Return the pattern of each path that answers a GET with JSON, and the validator of that answer."""
    found = {}
    for name, one in operations(yaml.load(openapi_yaml(), yaml.CSafeLoader)).items():
        if name.startswith("GET") and (
            body := one["responses"].get("200", {}).get("content", {}).get("application/json")
        ):
            found[re.sub("{.+?}", "[^/]+", name[4:])] = jsonschema_rs.validator_for(body["schema"])
    return found


def faults_by_todays_schema(path, answer):
    """The SDK and the dashboard count on every field of the schema, whatever the age of the data."""
    if not path.startswith("/v1/"):
        return []
    (validator,) = (one for pattern, one in todays_answers().items() if re.fullmatch(pattern, path.partition("?")[0]))
    return [f"{error.instance_path} {error.message[-200:]}" for error in validator.iter_errors(answer)]


def test_with_its_bucket_alone_every_answer_and_file_is_as_it_was(data, recorded):
    shutil.rmtree(data / "redis")
    with EmbeddedStack(data, "--no-worker", env=PATIENT) as stack:
        check_answers_and_files(stack, recorded, with_redis=False)


@pytest.mark.extended
def test_all_is_as_it_was_its_models_answer_and_its_paused_jobs_go_on(release, data, recorded, downloads):
    assert bool(recorded.get("endpoints")) == (release.name != "0.1.0")
    key = (data / "api_key").read_text().strip()
    worker = [sys.executable, "-m", "traindock_jobs.worker", "--device=cpu", f"--data-dir={data}"]
    with EmbeddedStack(data, "--no-worker", env=PATIENT) as stack, Client(stack.url, key) as client:
        check_answers_and_files(stack, recorded, with_redis=True)
        with connect(stack, key) as api:
            assert len(downloads) == 7
            assert differences(downloads, observe_downloads(api)) == []
        with Process(worker, data.parent / "worker.log"):  # not sooner, as a worker changes some answers
            check_predictions(stack, client, recorded)
            check_further_training(client, recorded["answers"][key])
            check_paused_jobs_resume(client)


def check_card(api, path, old, new):
    """Each model has a card, whatever its age. Take it from both lists, as no release promises its text."""
    if any(file["name"] == "config.json" for file in old["data"]):
        assert yaml.safe_load(api.get(f"{path}/README.md").text.split("---\n")[1])["pipeline_tag"]
    for listing in (old, new):
        listing["data"] = [file for file in listing["data"] if file["name"] != "README.md"]


def check_answers_and_files(stack, recorded, *, with_redis):
    ignored, found, files = CHANGING if with_redis else {*CHANGING, "progress"}, [], 0
    for key, answers in recorded["answers"].items():
        with connect(stack, key) as api:
            for path, old in answers.items():
                from_redis = re.search("/(events|logs)$", path) or (path.endswith("/metrics") and not old["evaluation"])
                if with_redis or not from_redis:
                    new = api.get(path).json()
                    if path.endswith("/artifacts"):
                        check_card(api, path, old, new)
                    # An upload expires by the time of its files, which a checkout sets.
                    found += changes(old, new, path, ignored | {"expires_at"} if "/uploads" in path else ignored)
                    found += (f"{path}: {one}" for one in faults_by_todays_schema(path, new))
                for file in old["data"] if path.endswith("/artifacts") else ():
                    assert hashlib.sha256(api.get(f"{path}/{file['name']}").content).hexdigest() == file["sha256"]
                    files += 1
    assert not found, "\n".join(found)
    assert files > 10


def check_predictions(stack, client, recorded):
    assert recorded["predictions"]
    for model, old in recorded["predictions"].items():
        new = {one.label: one.probability for one in client.models.predict(model, shape("cross", "new"))}
        assert new == pytest.approx({one["label"]: one["probability"] for one in old}, abs=1e-3)

    for asked in recorded.get("endpoints", ()):
        with connect(stack, asked["key"]) as api:
            old, new = asked["answer"], api.post(asked["path"], content=shape("cross", "new")).json()
        assert [new[field] for field in ("model", "labels", "unknown")] == [
            old[field] for field in ("model", "labels", "unknown")
        ]
        assert new["similarity"] == pytest.approx(old["similarity"], abs=1e-3)
        assert new["predictions"] == [pytest.approx(one, abs=1e-3) for one in old["predictions"]]


def check_further_training(client, answers):
    (model,) = (one for one in client.models.list() if one.origin == "trained")
    further = client.jobs.create(dataset=model.dataset, model=model.id, epochs=1).wait(200)
    assert further.result.images == 12

    # An event's data has no schema, so new events are held to the fields of the old.
    now = {event.type: set(event.data) for event in further.events()}
    for event in answers[f"/v1/jobs/{model.job}/events"]["data"]:
        assert event["type"] == "progress" or set(event["data"]) <= now[event["type"]]


def check_paused_jobs_resume(client):
    paused = list(client.jobs.list(status="paused"))
    assert len(paused) == 2
    for job in paused:
        done = job.resume().wait(300)
        assert job.checkpoint.step > 0
        assert [one.first_step for one in done.attempts] == [0, job.checkpoint.step]
        assert [one.epoch for one in done.metrics().epochs] == list(range(1, job.spec.epochs + 1))
        assert (done.result.score.metric, done.result.score.value) == ("top1", done.result.top1)
