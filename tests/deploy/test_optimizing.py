import io
import json
import os
import subprocess
import venv
import zipfile
from importlib.metadata import distribution
from importlib.resources import files

import numpy as np
import openvino as ov
import pytest
from PIL import Image

from tests import records
from traindock_core.entities import Point
from traindock_core.errors import TraindockError
from traindock_core.kinds import ProfileSpec
from traindock_core.scheduling.matching import can_run
from traindock_jobs.deploy.throughput_grid import best_point
from traindock_jobs.evaluation.agreement import accuracy_change
from traindock_jobs.evaluation.samples import Samples
from traindock_jobs.exports import quantization
from traindock_jobs.exports.openvino import save_model
from traindock_jobs.tasks.classification.objective import SingleLabel

QUICK = {"seconds_per_point": 0.05, "batch_sizes": [1, 4], "streams": [1, 2]}


def test_int8_is_a_new_smaller_model_that_links_to_its_parent_and_tells_what_it_cost(shop, trained, quantized):
    model, found = shop.model(quantized), quantized["result"]["optimization"]
    assert (model["parent"], model["precision"], model["engine"]) == (trained["id"], "int8", "openvino")
    assert model["size"] < trained["size"] / 2
    assert (model["optimization"], trained["optimization"]) == (found, None)
    assert (found["validation"]["images"], found["test"]["images"], found["agreement"]["images"]) == (6, 30, 36)
    assert found["test"]["parent_top1"] == trained["top1"]
    assert "too few to show a change of one point" in found["warnings"][-1]
    assert model["id"] in [one["id"] for one in shop.api.get(f"/v1/models?parent={trained['id']}").json["data"]]
    assert shop.api.post(f"/v1/models/{model['id']}/optimize").json["code"] == "already_optimized"


@pytest.mark.parametrize(("precision", "share", "difference"), [("fp32", 1, 1e-4), ("fp16", 0.5, 0.02)])
def test_floating_point_exports_agree_with_torch(shop, trained, precision, share, difference):
    model = shop.model(shop.run(f"/v1/models/{trained['id']}/optimize", precision=precision))
    assert (model["agreement"]["reference"], model["agreement"]["same_top1"]) == ("torch", 1)
    assert model["agreement"]["largest_difference"] < difference
    assert model["size"] / trained["size"] == pytest.approx(share, abs=0.06)


def ruined(model):
    copy = model.clone()
    output = copy.get_results()[0].input(0)
    output.replace_source_output(ov.opset13.negative(output.get_source_output()).output(0))
    return copy


@pytest.mark.extended
def test_the_search_goes_on_to_accuracy_control_when_plain_recipes_fail(shop, trained, monkeypatch):
    monkeypatch.setattr(quantization.nncf, "quantize", lambda model, *_, **__: ruined(model))
    found = shop.run(f"/v1/models/{trained['id']}/optimize", calibration_images=20)["result"]["optimization"]
    assert [trial["validation_drop"] > 0.01 for trial in found["trials"]] == [True, True, False]


@pytest.mark.parametrize("out_of_time", [False, True])
def test_a_bound_that_cannot_be_met_publishes_nothing(shop, trained, monkeypatch, out_of_time):
    def recipes(graph, source, spec, tick):
        def search(folder):
            while True:
                tick()

        return [("search", search)] * out_of_time

    monkeypatch.setattr(quantization, "int8_recipes", recipes)
    monkeypatch.setattr(quantization, "with_int8_weights", lambda graph: ruined(graph.model))
    before = shop.count_models()
    with pytest.raises(TraindockError, match="max_search_seconds" if out_of_time else "on 6 validation") as caught:
        shop.run(f"/v1/models/{trained['id']}/optimize", max_search_seconds=1)
    assert (caught.value.code, shop.count_models()) == ("accuracy_bound_missed", before)


@pytest.mark.parametrize("engine", ["openvino", "onnxruntime"])
def test_a_recipe_that_is_slower_than_its_parent_gives_way_to_small_weights(shop, trained, monkeypatch, engine):
    times = iter([[9.0, 4.0], [4.2, 4.0], [9.0, 4.0], [9.0, 4.0]])
    monkeypatch.setattr(shop, "timings", times)
    monkeypatch.setattr(quantization.nncf, "quantize", lambda model, *_, **__: model)
    found = shop.run(url := f"/v1/models/{trained['id']}/optimize", engine=engine)["result"]["optimization"]
    assert [one["refusal"] for one in found["trials"]] == ["took 9.0 ms an image, where its parent takes 4.0", None]
    assert (found["milliseconds"], found["parent_milliseconds"], found["agreement"]["same_top1"]) == (4.2, 4, 1)
    assert found["size"] < 0.35 * found["parent_size"]
    with pytest.raises(TraindockError, match=r'floating point", it took 9\.0 ms'):
        shop.run(url, engine=engine)


def test_ship_passes_over_what_is_too_large(shop, trained):
    options = {"precisions": ["fp32", "fp16"], "max_size_mb": 0.7 * trained["size"] / 1e6, **QUICK}
    first, second = shop.run(f"/v1/models/{trained['id']}/ship", **options)["result"]["candidates"]
    assert ("over max_size_mb" in first["verdict"], second["verdict"]) == (True, "Chosen.")


def lose_on_test(monkeypatch, *counts):
    """Give int8 a recipe for each count. It is exact on the validation split, and gets that many test images wrong."""
    left, logits = list(counts), Samples.logits

    def recipes(graph, *_):
        return [(f"loses {count}", lambda folder: save_model(graph.model, folder, half=False)) for count in counts]

    def spoiled(samples, runner):
        found = logits(samples, runner)
        if samples.split.name == "test":
            found[np.flatnonzero(found.argmax(1) == samples.split.labels)[: left.pop(0)]] *= -1
        return found

    monkeypatch.setattr(quantization, "int8_recipes", recipes)
    monkeypatch.setattr(Samples, "logits", spoiled)


@pytest.mark.usefixtures("quantized")  # which has cached the parent's logits
def test_a_recipe_that_is_clearly_over_the_bound_on_the_test_split_is_passed_over(shop, trained, monkeypatch):
    with monkeypatch.context() as patch:
        lose_on_test(patch, 12, 0)
        job = shop.run(f"/v1/models/{trained['id']}/optimize")
    found = job["result"]["optimization"]
    assert (found["recipe"], [trial["test_drop"] for trial in found["trials"]]) == ("loses 0", [0.4, 0])
    assert any("helped to choose" in one["message"] for one in shop.model(job)["warnings"])
    lose_on_test(monkeypatch, 9)
    monkeypatch.setattr(quantization, "int8_recipes", lambda *_: [])
    with pytest.raises(TraindockError, match=r"lost 30\.0 on 30 test images"):
        shop.run(f"/v1/models/{trained['id']}/optimize")


@pytest.mark.usefixtures("quantized")
def test_a_model_that_may_be_over_the_bound_says_so_in_every_promotion(shop, trained, monkeypatch):
    lose_on_test(monkeypatch, 1)
    model = shop.model(shop.run(f"/v1/models/{trained['id']}/optimize"))
    (warning,) = (one for one in model["warnings"] if "over its accuracy bound" in one["message"])
    shop.api.put(url := "/v1/endpoints/rounded", json={"model": trained["id"]})
    compared = shop.run(f"{url}/promote", model=model["id"], if_better=True)["result"]
    assert warning["message"] in compared["evidence"]["warnings"]
    assert warning in shop.run(f"{url}/promote", model=model["id"])["result"]["warnings"]


@pytest.mark.parametrize(("images", "lost", "margin"), [(100, 0, 0.03), (10_000, 100, 0.002)])
def test_the_margin_of_a_drop_follows_the_sample(images, lost, margin):
    reference = np.tile(np.float32([1, 0]), (images, 1))
    logits = np.concatenate([reference[:lost, ::-1], reference[lost:]])
    change = accuracy_change(
        *(SingleLabel().score([one], np.zeros(images, int)) for one in (logits, reference)), "test"
    )
    assert (change.drop, change.changed_predictions, change.margin) == (lost / images, lost, margin)


def test_profiles_show_the_grid_the_layers_and_the_graph_and_stand_side_by_side(shop, trained, quantized):
    ids = [trained["id"], quantized["result"]["model"]]
    jobs = [shop.run(f"/v1/models/{id}/profile", **QUICK) for id in ids]
    fp32, int8 = (shop.api.get(f"/v1/profiles/{job['id']}").json for job in jobs)
    assert [(p["batch_size"], p["streams"]) for p in fp32["points"]] == [(1, 1), (1, 2), (4, 1), (4, 2)]
    assert all(0 < p["latency_ms_p50"] <= p["latency_ms_p95"] <= p["latency_ms_p99"] for p in fp32["points"])
    for profile, precision in ((fp32, "fp32"), (int8, "int8")):
        convolutions = [node for node in profile["nodes"] if node["type"] == "Convolution"]
        assert [node["precision"] for node in convolutions] == [precision] * 6
        assert sum(one["time_share"] for one in profile["precisions"]) == pytest.approx(1, abs=0.01)
        names = [node["name"] for node in profile["nodes"]]
        assert {edge["target"] for edge in profile["edges"]} == set(names[1:])
        assert ("no_int8" in [one["code"] for one in profile["advice"]]) == (precision == "fp32")
    rows = shop.api.get(f"/v1/profiles?id={jobs[0]['id']}&id={ids[1]}").json["data"]
    assert [row["model"] for row in rows] == ids
    assert rows[1]["speedup"] == round(int8["summary"]["best"]["fps"] / fp32["summary"]["best"]["fps"], 2)


@pytest.mark.parametrize(("bound", "fps"), [(None, 200), (15, 100), (1, None)])
def test_the_best_point_is_the_fastest_within_the_bound_and_noise_buys_no_latency(bound, fps):
    rest = {"batch_size": 1, "streams": 1, "requests": 1, "latency_ms_p50": 1, "latency_ms_p99": 99, "samples": 9}
    points = [Point(fps=fps, latency_ms_p95=p95, **rest) for fps, p95 in ((100, 10), (200, 20), (202, 80))]
    best = best_point(points, bound)
    assert (best and best.fps) == fps


def test_a_profile_waits_for_a_worker_with_openvino_and_that_device():
    arc = records.worker(runtimes=("torch", "openvino"), inference_devices={"CPU": "", "GPU.0": "", "GPU.1": ""})
    assert [can_run(arc, ProfileSpec(model="m", inference_device=one)) for one in ("GPU", "GPU.1", "NPU")] == [
        True,
        True,
        False,
    ]
    assert not can_run(records.worker(), ProfileSpec(model="m"))


def test_ship_says_how_near_it_came_when_no_precision_is_quick_enough(shop, trained):
    with pytest.raises(TraindockError, match="fp32 has a p95 of"):
        shop.run(f"/v1/models/{trained['id']}/ship", precisions=["fp32"], max_latency_ms=0.001, **QUICK)


def clean_python(folder, requirements):
    """A new environment with those packages alone, linked from this one so that no index is needed."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    for line in requirements.splitlines():
        found = distribution(line.partition(">")[0])
        for top in {path.parts[0] for path in found.files} - {".."}:
            (packages / top).symlink_to(found.locate_file(top))
    return folder / "bin/python"


@pytest.mark.extended
def test_the_bundle_agrees_with_the_service_in_a_clean_environment_on_oblong_and_turned_photos(shop, trained, tmp_path):
    job = shop.run(
        f"/v1/models/{trained['id']}/ship", max_accuracy_drop=0.2, max_latency_ms=1000, **QUICK | {"batch_sizes": [4]}
    )
    result = job["result"]
    assert [one["precision"] for one in result["candidates"] if one["verdict"] == "Chosen."] == [
        result["optimization"]["precision"]
    ]
    zipfile.ZipFile(io.BytesIO(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/bundle.zip").data)).extractall(tmp_path)
    assert json.loads((tmp_path / "figures.json").read_bytes())["profile"]["best"] == result["profile"]["best"]

    photos = []
    for name in ("china.jpg", "flower.jpg"):
        for orientation in (1, 3, 6):
            exif = Image.Exif()
            exif[0x0112] = orientation
            photos.append(tmp_path / f"{orientation}-{name}")
            Image.open(files("sklearn.datasets.images") / name).save(photos[-1], exif=exif)
    python = clean_python(tmp_path / "env", (tmp_path / "requirements.txt").read_text())
    env = {"HOME": str(tmp_path), "PATH": os.defpath}
    assert subprocess.run(
        [python, "-c", "import traindock_core"], env=env, capture_output=True, cwd=tmp_path
    ).returncode
    lines = subprocess.run(
        [python, tmp_path / "predict.py", *photos], env=env, stdout=subprocess.PIPE, check=True
    ).stdout.splitlines()
    bundled = [{one["label"]: one["probability"] for one in json.loads(line)["predictions"]} for line in lines]
    assert bundled == [
        pytest.approx(shop.probabilities(shop.model(job), photo.read_bytes()), rel=0.02) for photo in photos
    ]
    assert bundled[0] != pytest.approx(bundled[2], rel=0.02)  # so that a turn left undone would show


def test_an_uploaded_fp16_model_is_optimized_and_a_dataset_of_few_of_its_classes_is_told(shop, trained, dataset):
    half = shop.model(shop.run(f"/v1/models/{trained['id']}/optimize", precision="fp16"))
    imported = shop.import_model(
        shop.files(half, "model.xml", "model.bin", "config.json"), classes=["circle", "b", "c"]
    )
    job = shop.run(f"/v1/models/{imported['id']}/optimize", dataset=dataset, max_accuracy_drop=0.5)
    warnings = " ".join(job["result"]["optimization"]["warnings"])
    assert "only 1 of the model's 3 classes. The score leaves out 4 images" in warnings
    assert shop.model(job)["temperature"] == half["temperature"]
