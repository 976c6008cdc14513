"""A detector, from its training to its exports."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections import Counter

import numpy as np
import onnxruntime
import pytest
from PIL import Image

from harness.boxes import scene

pytestmark = pytest.mark.extended

SCENES = [scene(f"test/{at}", at % 5) for at in range(15)]
PHOTO, DRAWN = SCENES[4]


@pytest.fixture(scope="module")
def job(job_of_task):
    return job_of_task("detection")


@pytest.fixture(scope="module")
def dataset(job):
    return job["spec"]["dataset"]


@pytest.fixture(scope="module")
def model(shop, job):
    return shop.model(job)


def flat(boxes):
    return [value for one in boxes for value in (one["label"], one["probability"], *one["box"])]


def assert_finds_what_was_drawn(answer):
    assert answer["counts"] == {"disc": 0, "square": 0} | Counter(kind for kind, _ in DRAWN)
    for kind, edges in DRAWN:
        offsets = [
            np.abs(np.multiply(one["box"], 2 * [96, 64]) - edges).max()
            for one in answer["boxes"]
            if one["label"] == kind
        ]
        assert min(offsets) < 7


def test_it_finds_and_counts_as_its_scores_say(shop, job, model):
    assert (model["task"], model["score"]["metric"], model["score"]["value"] > 0.9) == ("detection", "ap50", True)
    served = [shop.predict(model, photo).json for photo, _ in SCENES]
    assert_finds_what_was_drawn(served[4])
    errors = [
        abs(count - sum(kind == label for kind, _ in drawn))
        for answer, (_, drawn) in zip(served, SCENES, strict=True)
        for label, count in answer["counts"].items()
    ]
    assert (served[0]["boxes"], sum(errors) / 15) == ([], pytest.approx(model["figures"]["count_error"]))
    evaluated = shop.run(f"/v1/models/{model['id']}/evaluate")["result"]
    assert (evaluated["score"], evaluated["figures"]) == (model["score"], pytest.approx(model["figures"], abs=0.005))
    assert [
        one["threshold"] for one in shop.api.get(f"/v1/jobs/{job['id']}/metrics").json["evaluation"]["classes"]
    ] == model["thresholds"]


def test_min_probability_takes_the_place_of_the_thresholds(shop, model):
    every = shop.predict(model, PHOTO, "?min_probability=0").json["boxes"]
    answer = shop.predict(model, PHOTO, f"?min_probability={every[0]['probability']}&explain=true").json
    assert (len(every) > len(DRAWN), answer["boxes"], answer["labels"]) == (True, every[:1], [every[0]["label"]])
    assert len(answer["explanation"]["nearest"]) == 5


def test_the_portable_file_takes_pixels_and_gives_the_same_boxes(shop, model):
    portable = onnxruntime.InferenceSession(shop.files(model, "classifier.onnx")["classifier.onnx"])
    classes = json.loads(portable.get_modelmeta().custom_metadata_map["classes"])
    for photo, _ in SCENES[:5]:
        outputs = portable.run(
            ["boxes", "probabilities", "labels"], {"images": np.asarray(Image.open(io.BytesIO(photo)))[None]}
        )
        found = [{"label": classes[at], "probability": p, "box": box} for box, p, at in zip(*outputs, strict=True)]
        assert flat(found) == pytest.approx(flat(shop.predict(model, photo).json["boxes"]), abs=0.005)


def test_a_label_job_writes_a_row_for_each_box(shop, model):
    source = shop.upload({"empty.png": SCENES[0][0], "four.png": PHOTO})
    job = shop.run(f"/v1/models/{model['id']}/label", source=source)
    table = shop.api.get(f"/v1/jobs/{job['id']}/artifacts/predictions.csv").data.decode("utf-8-sig")
    (empty, *rows), served = csv.DictReader(io.StringIO(table)), shop.predict(model, PHOTO).json
    assert (empty["file"], empty["label"], empty["count"]) == ("empty.png", "", "0")
    written = [value for row in rows for value in (row["label"], *map(float, [*row.values()][2:7]))]
    assert written == pytest.approx(flat(served["boxes"]), abs=1e-4)
    assert {row["label"]: int(row["count"]) for row in rows} == +Counter(served["counts"])


def test_a_promotion_compares_the_boxes_of_each_image(shop, dataset, model):
    poor = shop.model(
        shop.run("/v1/jobs", dataset=dataset, model="resnet18", image_size=96, epochs=1, augmentation="flip")
    )
    assert "no_better_than_chance" in [one["code"] for one in poor["warnings"]]
    shop.api.put("/v1/endpoints/counter", json={"model": poor["id"]})
    result = shop.run("/v1/endpoints/counter/promote", model=model["id"], if_better=True)["result"]
    assert (result["promoted"], result["evidence"]["score"]["metric"], result["evidence"]["p_value"] < 0.01) == (
        True,
        "ap50",
        True,
    )
    assert shop.run(f"/v1/models/{poor['id']}/evaluate", against=model["id"])["result"]["verdict"] == "worse"


def test_what_a_detector_lacks_is_refused_with_the_cause(shop, model, dataset, stored_spots):
    for url, body, words in (
        (f"/v1/models/{model['id']}/export", {"format": "litert"}, "classifier.onnx"),
        ("/v1/jobs", {"dataset": dataset, "model": model["id"]}, "Train a new detector"),
        (
            f"/v1/models/{model['id']}/evaluate",
            {"dataset": shop.dataset(stored_spots)},
            "Give one of the task detection",
        ),
        (f"/v1/datasets/{dataset}/review", {}, "Its task is detection"),
    ):
        assert words in shop.api.post(url, json=body).json["detail"]


def test_int8_keeps_the_boxes_in_each_engine_and_in_a_bundle(shop, model, tmp_path):
    bound = {"max_accuracy_drop": 0.1, "calibration_images": 8}
    small = shop.model(shop.run(f"/v1/models/{model['id']}/optimize", engine="onnxruntime", **bound))
    assert_finds_what_was_drawn(shop.predict(small, PHOTO).json)
    job = shop.run(f"/v1/models/{model['id']}/ship", precisions=["int8"], streams=[1], seconds_per_point=0.05, **bound)
    assert (job["result"]["optimization"]["recipe"], small["size"] < model["size"] / 2) == ("every layer", True)
    assert_finds_what_was_drawn(shop.predict(shop.model(job), PHOTO).json)
    zipfile.ZipFile(io.BytesIO(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/bundle.zip").data)).extractall(tmp_path)
    (tmp_path / "photo.png").write_bytes(PHOTO)
    assert_finds_what_was_drawn(
        json.loads(subprocess.check_output([sys.executable, "predict.py", "photo.png"], cwd=tmp_path))
    )
