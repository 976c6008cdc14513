"""The SDK's calls and the commands that watch an endpoint, on the real API with a tiny model and no worker."""

import asyncio
import csv
import json
import shlex
import shutil
import threading
import time
from contextlib import closing
from dataclasses import replace
from io import BytesIO

import httpx
import pytest
from PIL import Image
from typer.testing import CliRunner

from harness.cluster import KEY
from harness.pictures import write_files
from harness.servers import until
from tests import records
from tests.client.scripted import Answer
from tests.serving import app_for
from tests.tiny_detector import box, tiny_detector
from traindock import AsyncClient, Client, Dataset, InvalidRequest, Job, Unavailable, UsageError, retrying, webhooks
from traindock.cli import app
from traindock_core import entities
from traindock_core.entities.endpoints import PartOfEvidence
from traindock_core.kinds.promote import PromoteResult
from traindock_core.kinds.train import TrainResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id
from traindock_service.api.context import SERVICE
from traindock_service.keeper.endpoints import tend_captures, watch_endpoints
from traindock_service.monitoring.shadowing import Shadower
from traindock_service.operations import keys
from traindock_service.predictors import PredictorPool

HOOK = "https://app.example/hook"


def photo(kind, seed=0, light=1.0):
    """The tiny model calls a red photo a cat, and a green one a dog."""
    colour = (200, 20, 20) if kind == "cat" else (20, 200, 20)
    image = Image.new("RGB", (64, 64), tuple(round(light * (one + seed % 40)) for one in colour))
    image.paste((round(light * 120),) * 3, (seed % 50, seed // 50 * 9, seed % 50 + 9, seed // 50 * 9 + 20))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def predictors(redis_server, tmp_path_factory):
    """They last, as starting their processes would take most of each test."""
    folder = tmp_path_factory.mktemp("endpoints")
    places = {"redis_url": redis_server.url, "storage_url": str(folder / "bucket"), "data_dir": folder}
    with closing(PredictorPool(Settings(api_key=KEY, requests_per_second=1e6, **places))) as predictors:
        yield predictors


@pytest.fixture
def settings(predictors):
    shutil.rmtree(predictors._settings.storage_url, ignore_errors=True)
    return predictors._settings


@pytest.fixture
def api(backend, predictors):
    made = app_for(backend, predictors)
    service = made.extensions[SERVICE]
    service.monitor.capturer._closed.set()  # so that only `settle` stores photos
    yield made
    service.monitor.close()


@pytest.fixture
def settle(api, backend):
    """Does the work of the API's thread and of the keeper."""

    def settle():
        watch_endpoints(backend)
        api.extensions[SERVICE].monitor.capturer.store_due()
        tend_captures(backend)

    return settle


def connected(client, api):
    client._transport._transport = httpx.WSGITransport(api)
    return client


@pytest.fixture
def client(api):
    return connected(Client("http://127.0.0.1", KEY), api)


@pytest.fixture
def new_model(backend, tmp_path):
    records.write_tiny_model(tmp_path)
    trained = backend.records.get(entities.Model, records.succeeded_job(backend, tmp_path).result.model)
    return lambda **fields: backend.records.create(replace(trained, id=new_id("model"), dataset=None, **fields)).id


@pytest.fixture
def endpoints(client, new_model):
    client.endpoints.put("bins", new_model())
    return client.endpoints


@pytest.fixture
def run(client, monkeypatch, tmp_path):
    """Runs a command, and checks its exit code. Returns its JSON, or else all that it printed."""
    for module in ("launching", "jobs"):
        monkeypatch.setattr(f"traindock.cli.{module}.Client", lambda: client)
    monkeypatch.setenv("TRAINDOCK_URL", client.url)
    monkeypatch.setenv("TRAINDOCK_WEBHOOK_SECRET", webhooks.new_secret())
    monkeypatch.chdir(tmp_path)

    def run(command, code=0):
        done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return json.loads(done.stdout) if "--json" in command else done.output

    return run


def test_a_setting_stays_if_it_is_left_out_and_none_turns_it_off(client, endpoints, new_model):
    inbox, shadow, hook = client.inboxes.create("seen").id, new_model(), {"url": HOOK, "secret": webhooks.new_secret()}
    endpoints.put("bins", inbox=inbox, shadow=shadow, webhook=hook, retrain_after=50, capture_share=0, capture_mb=5)

    def state(one):
        return one.inbox, one.shadow, one.webhook_url, one.retrain_after, one.capture_share, one.capture_mb

    assert state(endpoints.put("bins", origins="https://app.example")) == (inbox, shadow, HOOK, 50, 0, 5)
    off = endpoints.put("bins", inbox=None, shadow=None, webhook=None, retrain_after=None, capture_mb=None)
    assert (*state(off), off.origins) == (None, None, None, None, 0, 5, ["https://app.example"])
    with pytest.raises(UsageError, match="inbox must be a plain JSON value"):
        endpoints.put("bins", inbox=client.inboxes.get(inbox))


def test_feedback_takes_an_answer_or_its_id(api, client, endpoints):
    first, second = (endpoints.predict("bins", photo(kind)) for kind in ("cat", "dog"))
    assert endpoints.feedback("bins", first, "cat", random=True).right
    assert not endpoints.feedback("bins", second.id, ["cat"], random=True).right
    with pytest.raises(UsageError, match="has no id"):
        endpoints.feedback("bins", client.models.predict(first.model, photo("cat")), "cat")
    with pytest.raises(InvalidRequest, match="gave no prediction"):
        endpoints.feedback("bins", first.id[:-8], "cat")

    async def accuracy():
        connected((other := AsyncClient("http://127.0.0.1", KEY))._target, api)
        await other.endpoints.feedback("bins", await other.endpoints.predict("bins", photo("dog")), "dog", True)
        return (await other.endpoints.health("bins")).accuracy

    score = asyncio.run(accuracy())
    assert (round(score.value, 2), score.images, score.split) == (0.67, 3, "random")
    assert [(one.predictions, dict(one.classes.items())) for one in endpoints.traffic("bins", by="day")] == [
        (3, {"dog": 2, "cat": 1})
    ]


def test_only_accepting_is_not_repeated_after_an_outage(serve, monkeypatch):
    monkeypatch.setattr(retrying, "sleep", lambda _: None)
    for call, tries in (("accept", 1), ("retrain", 3), ("forget_accepted", 3)):
        server = serve(*[Answer(503)] * 3)
        with pytest.raises(Unavailable):
            getattr(Client(server.url, "key", retries=2).endpoints, call)("bins")
        assert (len(server.asked), len(set(server.header("Idempotency-Key")))) == (tries, 1)


def test_flags_set_and_clear_the_settings(client, run, new_model):
    model, shadow = new_model(), new_model()
    assert "capture_share" in run(f"endpoints create bins {model} --capture --capture-share 2", 2)
    assert not list(client.inboxes.list())
    flags = f"--capture --shadow {shadow} --webhook {HOOK} --retrain-after 20 --capture-per-hour 9 --capture-days 2"
    shown = run(f"endpoints create bins {model} {flags}")
    assert "up to 9 photos an hour and 1,000 MB, for 2 days; 2% of all photos at random" in shown
    kept = run("endpoints update bins --capture --capture-mb 5 --json")
    assert [(one.id, one.name) for one in client.inboxes.list()] == [(kept["inbox"], "bins")]
    names = ("shadow", "webhook_url", "retrain_after", "capture_mb")
    assert [kept[name] for name in names] == [shadow, HOOK, 20, 5]
    off = run("endpoints update bins --no-inbox --no-shadow --no-webhook --no-retraining --no-origins --json")
    assert [off[name] for name in ("inbox", *names)] == [None, None, None, None, 5]
    assert run(f"endpoints update bins --inbox {kept['inbox']} --json")["inbox"] == kept["inbox"]
    for flags in ("", "--capture --no-inbox", f"--shadow {shadow} --no-shadow", "--retrain-after 20 --no-retraining"):
        assert "Error: Give " in run(f"endpoints update bins {flags}", 2)


def test_photos_are_captured_and_get_feedback(backend, client, run, settle, new_model, tmp_path):
    cat, dog = "[red]cat\x1b[2J", "=dog"
    run(f"endpoints create bins {(model := new_model(classes=(cat, dog)))} --capture --capture-share 1")
    assert "predict bins PHOTO" in run("endpoints health bins")
    for kind in ("cat", "dog"):
        (tmp_path / f"{kind}.png").write_bytes(photo(kind))
    (private,) = run("predict bins cat.png --no-capture --json")
    (row,) = csv.DictReader(run("predict bins dog.png --csv").lstrip("\ufeff").splitlines())
    assert row["label"] == "'=dog"
    assert run(f"predict {model} dog.png --csv").startswith("\ufefffile,label,probability,unknown\n")
    settle()
    inbox = client.endpoints.get("bins").inbox
    assert [one.captured.prediction for one in client.inboxes.images(inbox, captured="any")] == [row["prediction_id"]]
    assert "captured: random" in run(f"inboxes images {inbox} --captured random")
    assert run(f"inboxes images {inbox} --captured drifted --json") == []

    told = run(f"endpoints feedback bins {private['id']} bird")
    assert all(words in told for words in ("The model was wrong.", "no class 'bird'", "The photo was not kept."))
    health = run("endpoints health bins")
    assert "top-1 0.0% on 1 complaints (95% interval 0.0 to 79.3%)" in health
    assert all(words in health for words in ("only complaints", f"1 in {inbox}, 1 unlabelled", f"next {inbox}"))
    for shown in (health, run("endpoints traffic bins")):
        assert r"[red]cat\x1b[2J 50%" in shown
    assert run(f"endpoints feedback bins {row['prediction_id']} =dog --random --json")["photo"] == "captured"
    assert "endpoints retrain bins" in run("endpoints health bins")

    token = keys.create(backend, "app", "default", read_only=False, endpoint="bins")[1]
    client._transport.headers["Authorization"] = f"Bearer {token}"
    assert "counts only once a person confirms it" in run(f"endpoints feedback bins {private['id']} =dog")
    run("endpoints health bins", 4)


def test_a_detector_takes_feedback_from_a_file_of_boxes(backend, client, run, settle, tmp_path):
    inbox = run(f"endpoints create bins {tiny_detector(backend).id} --capture --json")["inbox"]
    id = client.endpoints.predict("bins", photo("cat")).id
    (tmp_path / "b.json").write_text(json.dumps([box("cat"), box("dog")]))
    assert "--boxes FILE" in run(f"endpoints feedback bins {id}", 2)
    assert "counts were wrong" in run(f"endpoints feedback bins {id} --boxes b.json")
    settle()
    assert all(words in run("endpoints health bins") for words in ("exact counts 0.0%", "objects an image"))
    assert "1 cat, 1 dog" in run(f"inboxes images {inbox} --sheet sheet.png")
    assert bytes((255, 214, 10)) in Image.open("sheet.png").tobytes()  # the first class's colour
    assert client.inboxes.get(inbox).model == "dinov2_small"


def test_a_drift_is_shown_told_and_accepted(endpoints, run, settle):
    run(f"endpoints update bins --webhook {HOOK}")
    assert "It takes 50" in run("endpoints accept bins", 2)
    for count, light in ((100, 1.0), (130, 0.2)):
        for seed in range(count):
            endpoints.predict("bins", photo(("cat", "dog")[seed % 2], seed, light))
        settle()
    health = run("endpoints health bins")
    assert health.startswith("bins is drifting, since ")
    assert all(words in health for words in ("darker", "Cannot tell: ", "230; the status is about the latest 200"))
    assert all(f"traindock endpoints {step}" in health for step in ("update bins --capture", "accept bins"))
    assert run("endpoints list").splitlines()[1].split()[:2] == ["bins", "drifting"]
    messages = [line.split()[1:] for line in run("endpoints deliveries bins").splitlines()[1:]]
    assert messages == [["endpoint.drifting", "pending"], ["endpoint.steady", "pending"]]
    assert run("endpoints accept bins").startswith("Accepted the latest 200 predictions.\nbins is steady")
    assert run("endpoints accept bins --undo --json")["accepted_at"] is None


def test_a_shadows_evidence_is_of_disagreements(api, client, endpoints, run, settle, new_model):
    shadow, inbox = new_model(classes=("dog", "cat")), client.inboxes.create("seen").id
    live = endpoints.put("bins", inbox=inbox, shadow=shadow).model
    for seed in range(8):
        endpoints.predict("bins", photo("cat", seed))
    for _ in range(600):
        settle()
        if endpoints.health("bins").shadow.unlabelled == 8:
            break
        time.sleep(0.05)
    client.inboxes.label(inbox, {one.id: "cat" for one in client.inboxes.images(inbox)})
    health = run("endpoints health bins")
    assert all(words in health for words in ("disagrees on 100.0% of 8", "worse: top-1 0.0% of 8", "--no-shadow"))
    refused = run(f"endpoints promote bins {shadow} --if-better --fail-if-refused", 7)
    assert f"By people's labels in {inbox}, the shadow has top-1 0.0% on 8 disagreements" in refused
    assert f"stays at {live}" in run(f"endpoints promote bins {shadow} --if-better")
    assert "already points at" in run(f"endpoints promote bins {live} --if-better --fail-if-refused")
    client.inboxes.label(inbox, {one.id: "dog" for one in client.inboxes.images(inbox)})
    assert run(f"endpoints promote bins {shadow} --if-better --fail-if-refused --json")["result"]["promoted"]
    assert f"against 0.0%, p = 0.0078, labelled disagreements in {inbox}" in run("endpoints history bins")
    assert [line.split()[3] for line in run("endpoints history bins").splitlines()[1:4]] == ["promote", *["refuse"] * 2]
    assert ["refuse" in str(run(f"endpoints history bins --json{flag}")) for flag in ("", " --refusals")] == [
        False,
        True,
    ]
    assert run("endpoints rollback bins").startswith(f"The endpoint bins is back at {live}, in place of {shadow}.\n")


@pytest.fixture
def verdicts(backend, endpoints, monkeypatch, tmp_path):
    """Waiting for a job finishes it, as a worker would. Each promotion takes the next verdict of this list."""
    verdicts, wait = [], Job.wait

    def part(own, live, images, verdict):
        scores = {"score": records.score(own, "all", images), "live_score": records.score(live, "all", images)}
        return scores | {"verdict": verdict, "p_value": 0.002}

    def finish_and_wait(job, **_):
        running = lifecycle.start(backend, job.id, records.worker(), records.TOKEN)
        if job.kind == "train":
            records.finish(backend, running, records.TOKEN, tmp_path)
            return wait(job)
        verdict, live = verdicts.pop(0), endpoints.get("bins").model
        evidence = entities.Evidence(
            dataset=job.spec.dataset,
            live_model=live,
            new_images=PartOfEvidence(**part(0.9, 0.4, 20, "better")),
            old_images=PartOfEvidence(**part(0.5, 0.75, 80, "worse")),
            **part(0.58, 0.68, 100, verdict),
        )
        result = PromoteResult(task="classification", promoted=verdict == "better", evidence=evidence, live_model=live)
        lifecycle.succeed(backend, job.id, records.TOKEN, Outcome(result=result))
        return wait(job)

    monkeypatch.setattr(Job, "wait", finish_and_wait)
    return verdicts


def test_retraining_waits_for_its_promotion(backend, endpoints, run, verdicts, monkeypatch):
    assert "has no inbox" in run("endpoints retrain bins", 2)
    monkeypatch.setattr(
        "traindock_service.monitoring.retraining._dataset_to_train_on", lambda *_: records.dataset(backend)
    )
    verdicts += ["worse", "undecided", "better"]
    parts = (
        "On the new images, better: top-1 90.0% of 20 (70 to 97) against 40.0%",
        "On the old images, worse: top-1 50.0% of 80 (39 to 61) against 75.0%",
    )
    refused = run("endpoints retrain bins --fail-if-refused", 7)
    assert all(words in refused for words in (*parts, "The endpoint bins stays at"))
    assert run("endpoints retrain bins --epochs 2 --json")["spec"]["epochs"] == 2
    job = run("endpoints retrain bins --fail-if-refused --json")
    assert endpoints.get("bins").model == job["result"]["model"]
    history = run("endpoints history bins")
    assert all(words in history for words in parts)


def test_training_can_fail_if_its_model_is_refused(backend, run, verdicts, monkeypatch):
    monkeypatch.setattr(Dataset, "wait", lambda dataset, *_, **__: dataset)
    verdicts.append("undecided")
    job = run(f"train {records.dataset(backend).id} --endpoint bins --fail-if-refused --json", 7)
    assert job["status"] == "succeeded"
    for command in ("train", "sweep", "endpoints retrain bins --no-wait", "endpoints promote bins model_1 --no-wait"):
        assert "Error: --fail-if-refused" in run(f"{command} --fail-if-refused", 2)


def test_a_shadow_counts_the_photos_that_it_has_yet_to_answer(endpoints, run, new_model, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(Shadower, "_compare", lambda *_: may_answer.wait(60) and {"predictions": 1})
    endpoints.put("bins", shadow=new_model())
    try:
        for seed in range(3):
            endpoints.predict("bins", photo("cat", seed))
        assert "photos waiting: 3" in run("endpoints health bins")
    finally:
        may_answer.set()
    until(lambda: endpoints.health("bins").shadow.waiting == 0)


def test_a_labelling_job_is_known_by_its_folder_and_its_changes_are_told_in_a_sentence(
    client, run, new_model, tmp_path
):
    folder = write_files(tmp_path / "March [b]trip", {"a.png": photo("cat")})
    job, adding = client.models.label(new_model(), folder), client.inboxes.add(client.inboxes.create("x").id, folder)
    assert job.spec.source_name == adding.spec.source_name == folder.name
    assert (folder.name in run(f"jobs get {job.id}"), run("jobs list").count(folder.name)) == (True, 2)
    assert run(f"jobs pause {job.id}") == f"{job.id} is paused.\n"
    assert run(f"jobs resume {job.id}").startswith(f"{job.id} is queued, and waits for ")


def test_a_plan_and_a_warning_are_printed_once(backend, run):
    job, warning = records.running_job(backend), entities.Advice("few", "Few images.")
    for epochs in (4, 4, 6, 6):
        plan = {"strategy": "top", "epochs": epochs, "image_size": 64, "precision": "fp32"}
        choices, where = {name: {"value": value} for name, value in plan.items()}, {"device": "cpu", "device_name": "x"}
        backend.journal.append(job.id, "plan", {"plan": choices, "environment": where})
        backend.journal.append(job.id, "warning", warning)
    lifecycle.succeed(backend, job.id, records.TOKEN, Outcome(result=TrainResult(warnings=(warning,))))
    said = run(f"jobs wait {job.id}")
    assert [said.count(words) for words in ("Plan: ", "4 epochs", "Changed to: ", "6 epochs", "Few images.")] == [1] * 5
    assert run(f"jobs get {job.id}").count("Warning: Few images.") == 1
