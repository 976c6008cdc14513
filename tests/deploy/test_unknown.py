"""Unknown images, and explanations."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from harness.pictures import SHAPES, shape
from tests.ingesting import ingest
from traindock_core.entities import Model
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import download, upload
from traindock_jobs.evaluation.reference_sample import balanced_sample
from traindock_jobs.exports.onnx import onnx_session
from traindock_jobs.models.references import References
from traindock_service.operations import keys

REAL = [shape(kind, f"real{n}") for kind in SHAPES for n in range(15)]


def png(pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


STRANGERS = [png(np.random.default_rng(n).integers(0, 256, (32, 32, 3))) for n in range(10)]


def refused(shop, model, images, query=""):
    return np.mean([shop.predict(model, image, query).json["unknown"] for image in images])


@pytest.mark.parametrize("engine", [None, "openvino", "onnxruntime"])
def test_strangers_are_unknown_and_real_images_are_not_also_in_int8(shop, trained, quantized, portable, engine):
    model = shop.model({"openvino": quantized, "onnxruntime": portable}[engine]) if engine else trained
    assert refused(shop, model, STRANGERS) == 1
    assert refused(shop, model, REAL) < 0.2 < refused(shop, model, REAL, "?unknown_rate=0.5")
    assert refused(shop, model, STRANGERS, "?unknown_rate=0") == 0
    answer = shop.predict(model, STRANGERS[0], "?explain=true").json
    assert answer["similarity"] < model["unknown_threshold"]
    assert np.shape(answer["explanation"]["heat_map"]) == (8, 8)


@pytest.mark.parametrize(("validation", "low", "high"), [(1000, 0.01, 0.055), (6, 0.005, 0.07)])
def test_the_threshold_refuses_up_to_the_rate_even_with_a_tiny_validation_split(validation, low, high):
    rates = []
    for seed in range(10):
        train, held_out, new = (
            np.random.default_rng([seed, at]).normal(1, 1, (count, 32)).astype(np.float32)
            for at, count in enumerate((100, validation, 1000))
        )
        references = References.fit(train, (), held_out)
        rates.append(np.mean(references.similarities(new) < references.threshold()))
    assert low < np.mean(rates) < high


def test_validation_images_with_twins_in_training_do_not_raise_the_threshold():
    train, noise, new = (np.random.default_rng(at).normal(1, 1, (300, 32)).astype(np.float32) for at in range(3))
    references = References.fit(train, (), train + (noise - 1) / 10)
    assert np.mean(references.similarities(new) < references.threshold()) < 0.07


def with_similarities(real, strangers):
    return References(directions=np.eye(2), images=(), real_similarities=real, stranger_similarities=strangers)


def test_the_strangers_decide_the_margin_and_whether_there_is_a_threshold():
    real = np.linspace(0.5, 1, 101)  # of which 5% are below 0.525
    assert with_similarities(real, np.full(24, 0.3)).threshold() == pytest.approx(0.514, abs=0.001)
    assert with_similarities(real, np.full(24, 0.52)).threshold() == pytest.approx(0.525)
    weak = with_similarities(real, np.repeat([0.3, 0.55], 12))
    assert [weak.threshold(rate) for rate in (None, 0, 0.01, 0.2)] == [None, None, None, pytest.approx(0.6)]


@pytest.fixture(scope="module")
def blind(shop, tmp_path_factory):
    """A model of pictures so varied that no stranger stands out among them."""
    coarse = np.random.default_rng(0).integers(0, 256, (60, 32, 32, 3))
    pictures = [Image.fromarray(one[: 1 + n // 2, : 1 + n // 2].astype(np.uint8)) for n, one in enumerate(coarse)]
    files = {f"{'ab'[n % 2]}/{n}.png": png(one.resize((32, 32))) for n, one in enumerate(pictures)}
    dataset = shop.dataset(ingest(tmp_path_factory.mktemp("varied"), files).folder)
    job = shop.run("/v1/jobs", dataset=dataset, model="cnn6", image_size=32, epochs=1, precision="fp32")
    return shop.model(job)


def test_a_model_that_cannot_tell_answers_null_everywhere(shop, blind):
    answer = shop.predict(blind, REAL[0], "?explain=true").json
    assert (blind["unknown_threshold"], answer["unknown"], len(answer["explanation"]["nearest"])) == (None, None, 5)
    session = onnx_session(shop.files(blind, "classifier.onnx")["classifier.onnx"], 1)
    assert [one.name for one in session.get_outputs()] == ["probabilities", "similarity"]
    job = shop.run(f"/v1/models/{blind['id']}/label", source=shop.upload({"a.png": REAL[0]}))
    (row,) = csv.DictReader(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/predictions.csv").text.splitlines())
    assert (job["result"]["unknown_images"], row["unknown"]) == (None, "")


def test_a_model_of_format_2_is_tried_when_it_is_loaded_or_optimized(shop, trained, blind, tmp_path):
    def as_format_2(model):
        stored, id = shop.backend.records.get(Model, model["id"]), new_id("model")
        download(shop.backend.storage, stored.references, tmp_path)
        with np.load(path := tmp_path / "references.npz") as file:
            arrays = {name: file[name] for name in file if name != "stranger_similarities"}
        np.savez(path, **arrays)
        references = upload(shop.backend.storage, path, Model.prefix(id))
        return vars(shop.backend.records.create(replace(stored, id=id, references=references, unknown_threshold=0.5)))

    old, old_blind = as_format_2(trained), as_format_2(blind)
    assert [shop.predict(one, STRANGERS[0]).json["unknown"] for one in (old, old_blind)] == [True, None]
    job = shop.run(f"/v1/models/{old_blind['id']}/optimize", precision="fp32", engine="onnxruntime")
    assert shop.model(job)["unknown_threshold"] is None


def test_the_sample_is_bounded_and_gives_a_rare_class_its_turn():
    labels = np.repeat([0, 1, 2], [1000, 3, 500])
    chosen = balanced_sample(labels, 23)
    assert (np.bincount(labels[chosen]).tolist(), len(set(chosen))) == ([10, 3, 10], 23)


@pytest.mark.parametrize("axis", [0, 1])
def test_the_heat_lies_on_the_half_that_shows_the_answer(shop, trained, axis):
    for kinds in (("circle", "stripes"), ("stripes", "circle")):
        halves = [Image.open(io.BytesIO(shape(kind, 3))).convert("RGB") for kind in kinds]
        answer = shop.predict(trained, png(np.concatenate(halves, axis)), "?explain=true").json
        heats = [half.mean() for half in np.split(np.array(answer["explanation"]["heat_map"]), 2, axis)]
        assert kinds[np.argmax(heats)] == answer["predictions"][0]["label"]


def test_the_nearest_images_are_for_a_key_that_may_see_the_dataset(shop, trained, dataset):
    own = shop.api.get(f"/v1/datasets/{dataset}/images?split=train").json["data"][25]
    image = shop.api.get(f"/v1/datasets/{dataset}/images/{own['number']}/file").data
    assert shop.predict(trained, image).json["explanation"] is None
    nearest = shop.predict(trained, image, "?explain=true").json["explanation"]["nearest"][0]
    assert nearest == {"dataset": dataset, "similarity": pytest.approx(1, abs=1e-3)} | {
        name: own[name] for name in ("number", "name", "label")
    }
    shop.api.put("/v1/endpoints/explained", json={"model": trained["id"]})
    token = keys.create(shop.backend, "app", "default", read_only=True, endpoint="explained")[1]
    headers = {"Authorization": f"Bearer {token}"}
    explained = shop.api.post("/v1/endpoints/explained/predictions?explain=true", data=image, headers=headers).json
    assert (explained["explanation"]["nearest"], bool(explained["explanation"]["heat_map"])) == (None, True)
    public = {"model.safetensors", "model.onnx", "classifier.onnx", "config.json", "README.md"}
    assert shop.artifact_names(trained) == public
