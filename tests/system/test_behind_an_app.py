"""An app's developer puts a model behind an endpoint, and uses it from each kind of client."""

import asyncio
import csv
import inspect
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest
from PIL import Image

from harness.browser import find_chromium, open_browser
from harness.cluster import KEY
from harness.manual import ROOT, example
from harness.pictures import SHAPES, shape, shape_files, write_files
from harness.programs import NPM
from harness.servers import Process, free_port, until
from tests.deploy.test_unknown import STRANGERS
from tests.system.test_devices import run
from traindock import AsyncClient, Client, NotFound
from traindock_service.stack.programs import find_program

pytestmark = [pytest.mark.extended, pytest.mark.xdist_group("system")]

SMALL = ("--model", "cnn6", "--image-size", 32, "--augmentation", "none", "--precision", "fp32", "--endpoint", "bins")
PHOTOS = {f"{kind}.png": shape(kind, "app", (120, 90)) for kind in SHAPES} | {"noise.png": STRANGERS[0]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def photos(folder):
    return write_files(folder / "photos", PHOTOS)


@pytest.fixture(scope="module")
def job(cluster, traindock, folder):
    """The job of a retraining on more photos, which has replaced a poor first model."""
    data, out = folder / "data", ("--out", folder / "out")
    poor = ("--epochs", 1, "--learning-rate", 1e-7)
    assert "bins now points at" in traindock("train", write_files(data, shape_files(25)), *SMALL, *poor, *out)
    return traindock("train", write_files(data, shape_files(40)), *SMALL, "--epochs", 15, *out, "--json")


@pytest.fixture(scope="module")
def app_key(cluster, job):
    made = run("traindock_service", "keys", "create", "app", "--predict-only", "bins", env=cluster.env())
    return made.stdout.strip()


def expected(answer):
    return "none of these" if answer.unknown else f"{answer[0].label} "


def test_a_retraining_moves_the_endpoint_and_no_request_fails_while_it_moves(cluster, traindock, job, app_key):
    assert "better: " in traindock("endpoints", "history", "bins")
    endpoint, done = traindock("endpoints", "get", "bins", "--json"), threading.Event()
    assert endpoint["model"] == job["result"]["model"]

    def call():
        with Client(cluster.url, app_key, retries=0) as app:
            return {app.endpoints.predict("bins", PHOTOS["cross.png"]).model for _ in iter(done.is_set, True)}

    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(call) for _ in range(3)]
        try:
            traindock("endpoints", "rollback", "bins")
            assert "now points at" in traindock("endpoints", "promote", "bins", endpoint["model"])
        finally:
            done.set()
    assert set().union(*(one.result() for one in calls)) == {endpoint["model"], endpoint["previous"]}
    assert "roll_back_endpoint" in traindock("audit", "--record", endpoint["id"])
    assert "device time" in traindock("usage")
    earlier = cluster.client.models.get(endpoint["previous"])
    assert earlier.id not in traindock("models", "prune", "--keep", 1)  # each upload is a group of its own
    cluster.client.jobs.create(dataset=earlier.dataset, model="lenet5", epochs=1, augmentation="none").wait(200)
    assert "is what a rollback needs on the endpoint bins" in traindock("models", "prune", "--keep", 1)


def test_labels_are_corrected_and_added_to_the_dataset(cluster, traindock, job, tmp_path):
    new = write_files(tmp_path / "new", PHOTOS | {"=sum.png": shape("cross", "formula")})
    traindock("models", "label", job["result"]["model"], new, "--out", tmp_path)
    rows, quick = (
        list(csv.reader(text.removeprefix("\ufeff").splitlines()))
        for text in ((tmp_path / "predictions.csv").read_text(), traindock("predict", "bins", new, "--csv"))
    )
    assert [(row[:2], row[3]) for row in rows] == [(row[:2], row[3]) for row in quick]
    assert [row[3] for row in rows if row[0] == "noise.png"] == ["true"]

    with (tmp_path / "predictions.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row[0], "other", *row[2:]] if row[0] == "noise.png" else row for row in rows)
    changes = ("--add", new, "--relabel", tmp_path / "predictions.csv")
    version = traindock("datasets", "update", job["spec"]["dataset"], *changes, "--json")
    added = cluster.client.datasets.get(version["id"]).images(names=["=sum.png", "noise.png", "circle.png"])
    assert {one.name: one.label for one in added} == {"=sum.png": "cross", "noise.png": "other", "circle.png": "circle"}


def test_an_explanation_is_printed_and_drawn_with_a_predict_only_key_too(cluster, traindock, job, photos, app_key):
    assert "NEAREST TRAINING IMAGES" in traindock("predict", "bins", photos / "cross.png", "--explain")
    env, sheet = {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": app_key}, photos.with_name("sheet.png")
    told = run("traindock", "predict", "bins", str(photos), "--explain", "--sheet", str(sheet), env=env).stdout
    assert ("█" in told, "unknown" in told, "NEAREST" in told) == (True, True, False)
    with Image.open(sheet) as drawn:
        assert any(red > 2 * green + 20 for red, green, _ in drawn.get_flattened_data())
        assert max(green - red for red, green, _ in drawn.get_flattened_data()) < 30  # the noise is grey under its tint


def test_the_async_client_has_every_call(cluster, job, tmp_path):
    async def use():
        async with AsyncClient(cluster.url, KEY) as client:
            answers = await asyncio.gather(*(client.endpoints.predict("bins", PHOTOS[f"{k}.png"]) for k in SHAPES))
            assert [one[0].label for one in answers] == list(SHAPES)
            done = await (await client.jobs.get(job["id"])).wait()
            assert (done.to_dict(), [one.type async for one in done.events()][-1]) == (job, "status")
            assert job["id"] in [one.id async for one in client.jobs.list(kind="train")]
            assert await client.jobs.download(job["id"], tmp_path, names=["config.json"]) == [tmp_path / "config.json"]
            with pytest.raises(NotFound):
                await client.models.get("model_none")

            waiting, threads = (
                await client.jobs.create(dataset=done.spec.dataset, device="mps"),
                set(threading.enumerate()),
            )
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(waiting.wait(), 0.2)
            until(lambda: set(threading.enumerate()) <= threads)
            assert (await waiting.cancel()).status == "cancelled"
            assert inspect.signature(client.models.download).parameters.keys() >= {"id", "folder", "names"}

    with ThreadPoolExecutor(1) as apart:  # Playwright may have an event loop in this thread
        apart.submit(asyncio.run, use()).result()


def test_the_manuals_recipe_for_the_portable_file(cluster, job, folder):
    (folder / "rose.jpg").write_bytes(PHOTOS["circle.png"])
    recipe = example("docs/predictions.md", "python", "classifier.onnx")
    label, chance, unknown = subprocess.check_output([sys.executable, "-c", recipe], cwd=folder, text=True).split()
    served = cluster.client.endpoints.predict("bins", PHOTOS["circle.png"])
    assert (label, float(chance), unknown) == ("circle", pytest.approx(served[0].probability, abs=0.01), "False")


def test_the_typescript_example(cluster, job, photos, app_key, tmp_path):
    npm = find_program(NPM)
    env = os.environ | {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": app_key, "REDOCLY_TELEMETRY": "off"}
    env["PATH"] = f"{npm.parent}{os.pathsep}{env['PATH']}"
    examples = copy_examples(tmp_path)
    subprocess.run([npm, "run", "build", "--offline", "--no-update-notifier"], cwd=examples, env=env, check=True)

    def ask(*arguments):
        command = ["node", "typescript/classify.js", *arguments]
        return subprocess.run(command, cwd=examples, env=env, capture_output=True, text=True)

    for name, photo in PHOTOS.items():
        assert ask("bins", photos / name).stdout.startswith(expected(cluster.client.endpoints.predict("bins", photo)))
    assert ask("other", photos / "cross.png").stderr.startswith("predict_only_key")


def test_a_browser_runs_both_portable_files_and_calls_the_endpoint_only_from_a_listed_origin(
    cluster, traindock, job, photos, app_key, tmp_path
):
    if not (chromium := find_chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found. Install it, or set CHROMIUM.")
    client, examples, port = cluster.client, copy_examples(tmp_path), free_port()
    int8 = client.models.optimize(job["result"]["model"], engine="onnxruntime", max_accuracy_drop=0.2).wait(300)
    serve = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1", "--directory", str(examples)]
    with Process(serve, tmp_path / "site.log"), open_browser(chromium) as browser:
        for model in (job["result"]["model"], int8.result.model):
            client.models.download(model, examples / "browser", names=["classifier.onnx"])
            page = browser.new_page()
            page.on("pageerror", lambda error: print(error))
            page.goto(f"http://127.0.0.1:{port}/browser/")
            page.wait_for_selector("input:enabled", timeout=120_000)
            for name, photo in PHOTOS.items():
                page.set_input_files("input", photos / name)
                told, served = page.get_by_text(f"{name}: ").inner_text(), client.models.predict(model, photo)
                assert told.startswith(f"{name}: {expected(served)}")
                assert served.unknown or float(told.split()[-1]) == pytest.approx(served[0].probability, abs=0.05)

        shutil.copy(files("traindock_service") / "dashboard/static/js/pages/model/loading-code.js", examples)
        shown = """async ([classes, bytes]) => {
            const code = (await import("/loading-code.js")).portableInBrowser({classes});
            const runtime = JSON.stringify(`${location.origin}/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs`);
            const module = new Blob([code.replace('"onnxruntime-web"', runtime)], {type: "text/javascript"});
            return (await import(URL.createObjectURL(module))).classify(new Blob([new Uint8Array(bytes)]));
        }"""
        served = {one.label: one.probability for one in client.models.predict(model, PHOTOS["cross.png"])}
        assert page.evaluate(shown, [sorted(served), list(PHOTOS["cross.png"])]) == pytest.approx(served, abs=0.05)

        call = """([url, key, bytes]) =>
            fetch(url, {method: "POST", headers: {Authorization: `Bearer ${key}`}, body: new Uint8Array(bytes)})
                .then((answer) => answer.json()).then((answer) => answer.predictions[0].label, () => "blocked")"""
        request = [f"{cluster.url}/v1/endpoints/bins/predictions", app_key, list(PHOTOS["cross.png"])]
        assert page.evaluate(call, request) == "blocked"
        traindock("endpoints", "update", "bins", "--origin", f"http://127.0.0.1:{port}")
        assert page.evaluate(call, request) == "cross"


def copy_examples(folder):
    shutil.copy(ROOT / "openapi.yaml", folder)
    examples = shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("node_modules"))
    (examples / "node_modules").symlink_to(ROOT / "examples/node_modules")
    return examples
