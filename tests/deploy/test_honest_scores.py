"""No score counts an image that the model, or an ancestor, trained on."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from harness.pictures import SHAPES, shape
from tests.deploy.test_importing import DESCRIBED
from tests.library import Library
from traindock_core.entities import Model
from traindock_core.errors import TraindockError

QUICK = {"image_size": 32, "augmentation": "none", "precision": "fp32"}


def photos(split, numbers):
    return {f"{split}/{kind}/{n}.png": shape(kind, n, (96, 72)) for kind in SHAPES for n in numbers}


def saved_again(files):
    def as_jpeg(data):
        Image.open(BytesIO(data)).resize((128, 96)).save(file := BytesIO(), "JPEG", quality=95)
        return file.getvalue()

    return {name.replace(".png", ".jpg"): as_jpeg(data) for name, data in files.items()}


def codes(job):
    return [one["code"] for one in job["result"]["warnings"]]


def counts(job):
    return job["result"]["images"], job["result"]["seen_images"]


@pytest.fixture(scope="module")
def library(shop, tmp_path_factory):
    return Library(shop.backend, tmp_path_factory.mktemp("library"))


@pytest.fixture(scope="module")
def own(library):
    return library.upload(photos("train", range(20)) | photos("val", range(20, 25)))


@pytest.fixture(scope="module")
def old(shop, own):
    return shop.model(shop.run("/v1/jobs", dataset=own.id, model="cnn6", epochs=6, batch_size=8, **QUICK))


@pytest.fixture(scope="module")
def mixed(library):
    """Of its 27 validation images, `old` trained on 6, and on the originals of 6 more."""
    seen = photos("val", range(2)) | saved_again(photos("val", range(2, 4)))
    return library.upload(photos("train", range(30, 40)) | seen | photos("val", range(40, 45))).id


def evaluate(shop, model, **options):
    return shop.run(f"/v1/models/{model['id']}/evaluate", **options)


def test_evaluation_leaves_them_out_unless_the_training_split_is_named(shop, old, mixed):
    job = evaluate(shop, old, dataset=mixed)
    assert (counts(job), codes(job)) == ((15, 12), ["seen_images"])
    assert [event.code for event in shop.events if hasattr(event, "code")] == ["seen_images"]
    assert counts(evaluate(shop, old, split="all")) == (15, 60)
    job = evaluate(shop, old, split="train")
    assert (counts(job), codes(job)) == ((60, 0), ["training_split"])


@pytest.mark.extended
def test_descendants_remember_after_the_model_and_its_dataset_are_gone(shop, library, mixed):
    dataset = library.upload(photos("train", range(20)) | photos("val", range(20, 25)))
    first = shop.model(shop.run("/v1/jobs", dataset=dataset.id, model="cnn6", epochs=1, **QUICK))
    job = shop.run("/v1/jobs", dataset=mixed, model=first["id"], epochs=1, **QUICK)
    assert counts(job) == (15, 12)
    exported = shop.run(f"/v1/models/{job['result']['model']}/optimize", precision="fp16", max_accuracy_drop=0.5)
    assert (counts(exported), exported["result"]["optimization"]["validation"]["images"]) == ((15, 12), 15)
    for id in (first["id"], job["result"]["model"]):
        shop.api.delete(f"/v1/models/{id}")
    library.delete(dataset)
    assert counts(evaluate(shop, shop.model(exported), split="all")) == (15, 42)
    assert shop.artifact_names(shop.model(exported)) == {"model.xml", "model.bin", "config.json", "README.md"}


def test_too_few_unseen_images_are_refused(shop, library, old):
    dataset = library.upload(photos("train", range(30, 35)) | photos("val", range(17, 22))).id
    for url, body in (
        (f"/v1/models/{old['id']}/evaluate", {}),
        (f"/v1/models/{old['id']}/optimize", {}),
        ("/v1/jobs", {"model": old["id"]}),
    ):
        with pytest.raises(TraindockError, match="Only 6 of the 15 validation images"):
            shop.run(url, dataset=dataset, **body)


def test_a_test_split_that_copies_the_training_split_gives_no_result(shop, library):
    dataset = library.upload(photos("train", range(5)) | photos("val", range(5, 7)) | photos("test", range(5)))
    job = shop.run("/v1/jobs", dataset=dataset.id, model="cnn6", epochs=1, **QUICK)
    assert (job["result"]["split"], counts(job)) == ("validation", (6, 15))
    assert "too_few_unseen_images" in codes(job)


@pytest.mark.extended
def test_a_model_of_format_1_is_known_by_its_dataset_and_then_warns(shop, library, mixed):
    dataset = library.upload(photos("train", range(20)) | photos("val", range(20, 25)))
    model = shop.model(shop.run("/v1/jobs", dataset=dataset.id, model="cnn6", epochs=1, **QUICK))
    shop.backend.records.update(Model, model["id"], lambda one: replace(one, seen=None))
    assert counts(evaluate(shop, model, dataset=mixed)) == (15, 12)
    library.delete(dataset)
    job = evaluate(shop, model, dataset=mixed)
    assert (counts(job), "unknown_training_images" in codes(job)) == ((27, 0), True)


def test_the_verdict_and_the_classes_that_got_worse(shop, old, own):
    onnx = shop.files(old, "model.onnx")["model.onnx"]
    described = DESCRIBED | {"classes": ["cross", "circle", "stripes"]}
    swapped = shop.import_model(onnx, **described)
    jobs = [
        evaluate(shop, one, against=other["id"], dataset=own.id)
        for one, other in ((old, swapped), (old, old), (swapped, old))
    ]
    assert [job["result"]["verdict"] for job in jobs] == ["better", "undecided", "worse"]
    against = shop.api.get(f"/v1/jobs/{jobs[2]['id']}/metrics").json["against"]
    assert {one["label"] for one in against["worse_classes"]} == {"circle", "cross"}


def test_a_model_is_scored_by_the_classes_that_a_version_has_renamed_and_merged(shop, library, old, own):
    before = shop.api.get(f"/v1/jobs/{old['job']}/metrics").json["evaluation"]
    version = library.update(own, rename_classes={"circle": "shape", "cross": "shape"})
    job = evaluate(shop, old, dataset=version.id)
    found = shop.api.get(f"/v1/jobs/{job['id']}/metrics").json["evaluation"]
    assert [(one["label"], one["images"]) for one in found["classes"]] == [("shape", 10), ("stripes", 5)]
    assert found["top1"] >= before["top1"] > 0.8


@pytest.mark.extended
@pytest.mark.parametrize("names", [{"circle": "cross", "cross": "circle"}, {"circle": "disc", "cross": "circle"}])
def test_a_model_follows_a_name_that_passes_to_another_class_in_both_directions(shop, library, own, names):
    def train(dataset, **options):  # at a size of its own, as the next test counts on having no cached features
        job = shop.run("/v1/jobs", dataset=dataset.id, strategy="head", **QUICK | {"image_size": 48}, **options)
        return shop.api.get(f"/v1/models/{job['result']['model']}").json

    version = library.update(own, rename_classes=names)
    before = train(own, model="resnet18")
    after = train(version, model=before["id"], epochs=1, learning_rate=1e-8)
    assert after["top1"] == before["top1"] > 0.8
    for model, dataset in ((before, version), (after, own), (after, version)):
        result = evaluate(shop, model, dataset=dataset.id)["result"]
        assert (result["top1"], result["images"]) == (before["top1"], before["images"])


@pytest.mark.extended
def test_a_continued_head_keeps_the_old_classes_and_frozen_layers_run_only_on_new_images(shop, library, own):
    def train(dataset, **options):
        job = shop.run("/v1/jobs", dataset=dataset.id, strategy="head", **QUICK | {"image_size": 64}, **options)
        metrics = shop.api.get(f"/v1/jobs/{job['id']}/metrics").json
        (features,) = (phase for phase in metrics["timing"]["phases"] if phase["name"] == "features")
        return job, {one["label"]: one["recall"] for one in metrics["evaluation"]["classes"]}, features["images"]

    first, recalls, computed = train(own, model="resnet18")
    added = {f"blot/{n}.png": shape("circle", f"blot{n}", (30, 90)) for n in range(5)}
    version = library.update(own, add=added, rename_classes={"circle": "disc"}, labels={"train/cross/0.png": "disc"})
    assert (computed, train(version, model="resnet18", epochs=1)[2]) == (75, 5)
    _, kept, _ = train(version, model=first["result"]["model"], epochs=1, learning_rate=1e-8)
    assert kept == {"blot": 0, "cross": recalls["cross"], "disc": recalls["circle"], "stripes": recalls["stripes"]}
    assert min(recalls.values()) > 0.7
