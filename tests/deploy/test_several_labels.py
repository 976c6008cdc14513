"""A model that gives an image several labels, from its training to its exports."""

import csv
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import onnx
import pytest
from onnx import helper
from PIL import Image
from sklearn.metrics import average_precision_score, f1_score

from harness.pictures import COLOURS, spot_files, spot_labels, spots
from tests.ingesting import ingest
from traindock_core.errors import Invalid
from traindock_core.preprocessing import MEAN, STD
from traindock_jobs.exports.onnx import onnx_session

SMALL = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32"}
TEST = spot_labels(48, "test/")
PHOTOS = {name: spots(colours, name) for name, colours in TEST.items()}
BLUE_AND_RED = PHOTOS["test/005.png"]


@pytest.fixture(scope="module")
def tagged(shop, stored_spots):
    return shop.dataset(stored_spots)


@pytest.fixture(scope="module")
def job(shop, tagged):
    return shop.run("/v1/jobs", dataset=tagged, epochs=14, batch_size=16, **SMALL)


@pytest.fixture(scope="module")
def model(shop, job):
    return shop.model(job)


@pytest.fixture(scope="module")
def poor(shop, tagged):
    return shop.model(shop.run("/v1/jobs", dataset=tagged, epochs=1, learning_rate=1e-4, **SMALL))


def metrics(shop, job):
    return shop.api.get(f"/v1/jobs/{job['id']}/metrics").json


def answers(shop, model):
    return [shop.predict(model, photo).json for photo in PHOTOS.values()]


def chances(answers):
    return np.array(
        [
            [{one["label"]: one["probability"] for one in answer["predictions"]}[name] for name in COLOURS]
            for answer in answers
        ]
    )


def test_the_reported_scores_are_those_of_the_served_answers(shop, job, model, poor):
    assert (job["result"]["macro_f1"] > 0.9, model["multi_label"]) == (True, True)
    assert {job["result"][name] for name in ("top1", "top5", "balanced_accuracy", "validation_top1")} == {None}
    truth = np.array([[name in own for name in COLOURS] for own in TEST.values()])
    for one in (model, poor):
        served = answers(shop, one)
        given = np.array([[name in answer["labels"] for name in COLOURS] for answer in served])
        assert (given == (chances(served) >= np.float32(one["thresholds"]))).all()
        expected = pytest.approx(
            (average_precision_score(truth, chances(served)), f1_score(truth, given, average="macro")), abs=0.01
        )
        evaluated = shop.run(f"/v1/models/{one['id']}/evaluate")["result"]
        assert (one["mean_average_precision"], one["macro_f1"]) == expected
        assert (evaluated["mean_average_precision"], evaluated["macro_f1"]) == expected
    assert (poor["mean_average_precision"] < 0.95, model["warnings"]) == (True, [])


def test_a_prediction_has_every_label_and_a_heat_map_for_each(shop, model, trained):
    answer = shop.predict(model, BLUE_AND_RED, "?top=1&explain=true").json
    assert sorted(answer["labels"]) == sorted(one["label"] for one in answer["predictions"]) == ["blue", "red"]
    pixels = np.asarray(Image.open(io.BytesIO(BLUE_AND_RED)))
    for label, heat in zip(answer["labels"], answer["explanation"]["label_heat_maps"], strict=True):
        levels = np.asarray(Image.fromarray(np.float32(heat)).resize((48, 48)))
        own, other = (
            levels[(pixels == Image.new("RGB", (1, 1), one).getpixel((0, 0))).all(2)].mean()
            for one in sorted(answer["labels"], key=label.__ne__)
        )
        assert own > other
    assert shop.predict(model, PHOTOS["test/000.png"]).json["labels"] == []
    assert shop.predict(trained, BLUE_AND_RED).json["labels"] is None


def test_a_label_job_writes_what_predictions_say(shop, model):
    done = shop.run(f"/v1/models/{model['id']}/label", source=shop.upload(PHOTOS | {"a.txt": b"x"}))
    table = shop.api.get(f"/v1/jobs/{done['id']}/artifacts/predictions.csv").data.decode("utf-8-sig")
    for row, answer in zip(csv.DictReader(table.splitlines()), answers(shop, model), strict=True):
        own = {one["label"]: one["probability"] for one in answer["predictions"]}
        assert row["label"] == ";".join(answer["labels"])
        assert [float(one) for one in row["probability"].split(";") if one] == pytest.approx(
            [own[one] for one in answer["labels"]], abs=1e-3
        )


def test_only_a_better_model_is_promoted(shop, model, poor):
    compared = shop.run(f"/v1/models/{poor['id']}/evaluate", against=model["id"])
    worse = metrics(shop, compared)["against"]["worse_classes"]
    assert (compared["result"]["verdict"], {one["f1"] < one["other_f1"] for one in worse}) == ("worse", {True})
    shop.api.put("/v1/endpoints/spots", json={"model": poor["id"]})
    won = shop.run("/v1/endpoints/spots/promote", model=model["id"], if_better=True, split="test")["result"]
    evidence = [won["evidence"][f"{whose}mean_average_precision"] for whose in ("", "live_")]
    assert evidence == pytest.approx([one["mean_average_precision"] for one in (model, poor)], abs=0.01)
    assert (won["promoted"], won["top1"]) == (True, None)
    assert not shop.run("/v1/endpoints/spots/promote", model=poor["id"], if_better=True)["result"]["promoted"]


@pytest.mark.extended
def test_a_new_label_is_learned_from_the_old_model_and_counts_against_it(shop, model, tmp_path):
    colours = (*COLOURS, "white")
    more = shop.dataset(
        ingest(
            tmp_path, spot_files(spot_labels(96, "train/more", colours) | spot_labels(32, "test/more", colours))
        ).folder
    )
    old = shop.run(f"/v1/models/{model['id']}/evaluate", dataset=more)
    assert (old["result"]["images"], metrics(shop, old)["unmatched_classes"]) == (32, ["white"])
    assert "unmatched_classes" in [one["code"] for one in old["result"]["warnings"]]
    further = shop.model(
        shop.run(
            "/v1/jobs",
            dataset=more,
            epochs=20,
            batch_size=16,
            learning_rate=0.003,
            **SMALL | {"model": model["id"], "strategy": "full"},
        )
    )
    shop.api.put("/v1/endpoints/growing", json={"model": model["id"]})
    evidence = shop.run("/v1/endpoints/growing/promote", model=further["id"], if_better=True)["result"]["evidence"]
    assert (evidence["verdict"], evidence["live_mean_average_precision"] <= 0.75) == ("better", True)


def test_the_two_kinds_of_model_are_never_set_against_each_other(shop, model, tagged, trained):
    for id, options in ((trained["id"], {"dataset": tagged}), (model["id"], {"against": trained["id"]})):
        with pytest.raises(Invalid) as caught:
            shop.run(f"/v1/models/{id}/evaluate", **options)
        assert caught.value.code == "label_kind_mismatch"
    shop.api.put("/v1/endpoints/kinds", json={"model": model["id"]})
    assert (
        shop.api.post("/v1/endpoints/kinds/promote", json={"model": trained["id"]}).json["code"]
        == "label_kind_mismatch"
    )


def portable_answers(shop, model):
    session = onnx_session(shop.files(model, "classifier.onnx")["classifier.onnx"], 1)
    assert json.loads(session.get_modelmeta().custom_metadata_map["thresholds"]) == model["thresholds"]
    pixels = np.stack([np.asarray(Image.open(io.BytesIO(photo))) for photo in PHOTOS.values()])
    probabilities, labels = session.run(["probabilities", "labels"], {"images": pixels})
    return probabilities, [{COLOURS[at] for at in np.flatnonzero(row)} for row in labels]


@pytest.mark.extended
def test_int8_is_bounded_on_map_and_the_portable_files_give_the_servers_labels(shop, model):
    done = shop.run(f"/v1/models/{model['id']}/optimize", engine="onnxruntime", max_accuracy_drop=0.05)
    change, int8 = done["result"]["optimization"]["test"], shop.model(done)
    assert change["drop"] == pytest.approx(change["parent_mean_average_precision"] - int8["mean_average_precision"])
    assert (int8["top1"], int8["macro_f1"]) == (None, change["macro_f1"])
    for one in (model, int8):
        served, (probabilities, labels) = answers(shop, one), portable_answers(shop, one)
        assert probabilities == pytest.approx(chances(served), abs=0.03)
        assert labels == [set(answer["labels"]) for answer in served]


@pytest.mark.extended
def test_the_bundle_gives_the_servers_labels(shop, model, tmp_path):
    options = {"precisions": ["fp32"], "batch_sizes": [1], "streams": [1], "seconds_per_point": 0.1}
    done = shop.run(f"/v1/models/{model['id']}/ship", **options)
    zipfile.ZipFile(io.BytesIO(shop.api.get(f"/v1/jobs/{done['id']}/artifacts/bundle.zip").data)).extractall(tmp_path)
    (tmp_path / "a.png").write_bytes(BLUE_AND_RED)
    bundled = json.loads(subprocess.check_output([sys.executable, "predict.py", "a.png"], cwd=tmp_path))
    served = shop.predict(shop.model(done), BLUE_AND_RED).json
    assert (sorted(bundled["labels"]), chances([bundled])) == (
        ["blue", "red"],
        pytest.approx(chances([served]), abs=0.01),
    )


def ending_in(operation, content):
    graph = (model := onnx.load_from_string(content)).graph
    graph.node.append(helper.make_node(operation, [graph.output[0].name], ["chances"]))
    graph.node.append(helper.make_node("Identity", ["chances"], ["last"]))
    graph.output[0].name = "last"
    return model.SerializeToString()


@pytest.mark.extended
def test_a_model_with_sigmoid_outputs_is_imported(shop, model, tagged):
    own, described = shop.files(model, "model.onnx", "config.json"), {"classes": COLOURS, "mean": MEAN, "std": STD}
    expected = pytest.approx(chances(answers(shop, model)), abs=0.02)
    sigmoid = ending_in("Sigmoid", own["model.onnx"])
    calibrated = shop.import_model(sigmoid, dataset=tagged, **described)
    portable = shop.model(shop.run(f"/v1/models/{calibrated['id']}/optimize", engine="onnxruntime", precision="fp32"))
    assert portable_answers(shop, portable)[0] == expected
    for one in (shop.import_model(own), calibrated):
        assert (one["thresholds"], chances(answers(shop, one))) == (
            pytest.approx(model["thresholds"], abs=0.02),
            expected,
        )
    assert "thresholds_fitted_here" in [one["code"] for one in calibrated["warnings"]]
    bare = [
        shop.import_model(sigmoid, **described),
        shop.import_model(own["model.onnx"], multi_label=True, **described),
    ]
    assert [(one["thresholds"], sorted(shop.predict(one, BLUE_AND_RED).json["labels"])) for one in bare] == 2 * [
        ([0.5] * 3, ["blue", "red"])
    ]
    assert not shop.import_model(sigmoid, outputs="probabilities", **described)["multi_label"]
    with pytest.raises(Invalid, match="sum to 1"):
        shop.import_model(ending_in("Softmax", own["model.onnx"]), multi_label=True, **described)


@pytest.mark.extended
def test_a_review_and_a_training_job_find_a_missing_label_and_a_wrong_one(shop, tmp_path):
    right = spot_labels(160)
    archive = spot_files(right) | {
        "labels.csv": spot_files(right | {"005.png": ["blue"], "008.png": ["red"]})["labels.csv"]
    }
    dataset = shop.dataset(ingest(tmp_path, archive).folder)
    review = shop.run(f"/v1/datasets/{dataset}/review", model="resnet18")
    for done in (review, shop.run("/v1/jobs", dataset=dataset, epochs=8, **SMALL)):
        listed = {
            (one["name"], one["label"], one["suggested"]) for one in metrics(shop, done)["likely_wrong_labels"][:4]
        }
        assert listed >= {("005.png", "blue", "blue;red"), ("008.png", "red", "")}


@pytest.mark.extended
@pytest.mark.parametrize(
    "options", [{"preset": "fast"}, {"strategy": "top", "class_weighting": "balanced", "epochs": 4}]
)
def test_a_pretrained_network_learns_them(fit, stored_spots, options):
    assert fit(stored_spots, **options).metrics.evaluation.mean_average_precision > 0.9
