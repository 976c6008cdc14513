"""A data folder that a release wrote, opened by this version."""

import hashlib
import json
import re
import shutil

import httpx
import pytest

from harness.embedded import EmbeddedStack
from harness.pictures import shape
from traindock import Client

pytestmark = pytest.mark.slow

# Or the clean-up would take its upload, which is old by now.
PATIENT = {"TRAINDOCK_ABANDONED_HOURS": "1000000"}


@pytest.fixture
def data(release, tmp_path):
    return shutil.copytree(release / "data", tmp_path / "data")


@pytest.fixture
def recorded(release):
    return json.loads((release / "answers.json").read_text())


def known_part(new, old, ignored):
    """`new` without the fields that have been added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            key: old[key] if key in ignored else known_part(new[key], old[key], ignored) for key in old if key in new
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [known_part(*pair, ignored) for pair in zip(new, old, strict=True)]
    return new


@pytest.mark.parametrize("with_redis", [True, False], ids=["whole", "bucket-alone"])
def test_every_answer_and_file_is_as_it_was(data, recorded, with_redis):
    if not with_redis:
        shutil.rmtree(data / "redis")
    ignored, files = {"waiting_for"} if with_redis else {"waiting_for", "progress"}, 0
    with EmbeddedStack(data, "--no-worker", env=PATIENT) as stack:
        for key, answers in recorded["answers"].items():
            api = httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {key}", "Training-key": key})
            for path, old in answers.items():
                from_redis = re.search("/(events|logs)$", path) or (path.endswith("/metrics") and not old["evaluation"])
                if with_redis or not from_redis:
                    assert known_part(api.get(path).json(), old, ignored) == old, path
                for file in old["data"] if path.endswith("/artifacts") else ():
                    assert hashlib.sha256(api.get(f"{path}/{file['name']}").content).hexdigest() == file["sha256"]
                    files += 1
    assert files > 10


def test_its_models_answer_and_its_jobs_go_on(data, recorded):
    with EmbeddedStack(data, env=PATIENT) as stack:
        client = Client(stack.url, (data / "api_key").read_text())
        for model, old in recorded["predictions"].items():
            new = {one.label: one.probability for one in client.models.predict(model, shape("cross", "new"))}
            assert new == pytest.approx({one["label"]: one["probability"] for one in old}, abs=1e-3)

        for asked in recorded.get("endpoints", ()):
            headers, old = {"Authorization": f"Bearer {asked['key']}"}, asked["answer"]
            new = httpx.post(
                stack.url + asked["path"], content=shape("cross", "new"), headers=headers, timeout=60
            ).json()
            assert [new[field] for field in ("model", "labels", "unknown")] == [
                old[field] for field in ("model", "labels", "unknown")
            ]
            assert new["similarity"] == pytest.approx(old["similarity"], abs=1e-3)
            assert new["predictions"] == [pytest.approx(one, abs=1e-3) for one in old["predictions"]]

        (model,) = (one for one in client.models.list() if one.origin == "trained")
        further = client.jobs.create(dataset=model.dataset, model=model.id, epochs=1).wait(200)
        assert further.result.images == 12

        paused = list(client.jobs.list(status="paused"))
        assert len(paused) == 2
        for job in paused:
            done = job.resume().wait(300)
            assert [one.first_step for one in done.attempts] == [0, job.checkpoint.step]
            assert len(done.metrics().epochs) == job.spec.epochs

        # An event's data has no schema, so new events are held to the fields of the old.
        answers = recorded["answers"][(data / "api_key").read_text().strip()]
        now = {event.type: set(event.data) for event in further.events()}
        for event in answers[f"/v1/jobs/{model.job}/events"]["data"]:
            assert event["type"] == "progress" or set(event["data"]) <= now[event["type"]]
