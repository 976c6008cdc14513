"""Unknown images, and explanations."""

import io

import numpy as np
import pytest
from PIL import Image

from harness.pictures import SHAPES, shape
from traindock_jobs.evaluation.reference_sample import balanced_sample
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
    assert "references.npz" not in str(shop.api.get(f"/v1/models/{trained['id']}/artifacts").json)
