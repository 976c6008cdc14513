"""A promotion's evidence is what an app would see, whatever versions have done to the names."""

from dataclasses import replace

import pytest

from harness.pictures import SHAPES, shape, shape_files, spot_files, spot_labels
from tests import records
from tests.library import Library
from traindock_core.entities import Model
from traindock_core.errors import Invalid
from traindock_core.kinds.promote import PromoteResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.store.ids import new_id

SMALL = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32"}
TEST = shape_files(10, "test/")
SWAP = {"circle": "cross", "cross": "circle"}


@pytest.fixture(scope="module")
def library(shop, tmp_path_factory):
    return Library(shop.backend, tmp_path_factory.mktemp("library"))


@pytest.fixture(scope="module")
def first(library):
    return library.upload(shape_files(20, "train/") | TEST)


@pytest.fixture(scope="module")
def good(shop, first):
    return shop.run("/v1/jobs", dataset=first.id, epochs=6, batch_size=8, **SMALL)["result"]["model"]


@pytest.fixture(scope="module")
def weak(shop, first):
    return shop.run("/v1/jobs", dataset=first.id, epochs=1, learning_rate=1e-7, **SMALL)["result"]["model"]


@pytest.fixture
def url():
    return f"/v1/endpoints/{new_id('ep')}"


def renamed(library, parent, names, *models):
    """A version with other names, and each model as if it had been trained on that."""
    version, records = library.update(parent, rename_classes=names), library.backend.records

    def copy(old):
        classes = tuple(names.get(name, name) for name in old.classes)
        ids = old.class_ids.in_next_version(version.id, classes, names)
        return records.create(replace(old, id=new_id("model"), classes=classes, dataset=version.id, class_ids=ids)).id

    return version, *(copy(records.get(Model, id)) for id in models)


def right(shop, model, names):
    """The share of the test photos for which an app gets the label, under other names."""
    answers = [shop.predict({"id": model}, photo).json["predictions"][0]["label"] for photo in TEST.values()]
    labels = [names.get(own := name.split("/")[1], own) for name in TEST]
    return pytest.approx(sum(map(str.__eq__, answers, labels)) / len(TEST))


def compare(shop, url, live, model, **options):
    shop.api.put(url, json={"model": live})
    result = shop.run(f"{url}/promote", model=model, if_better=True, split="test", **options)["result"]
    assert shop.api.get(url).json["model"] == (model if result["verdict"] == "better" else live)
    return result["evidence"]


def scores(evidence):
    return evidence["top1"], evidence["live_top1"]


@pytest.mark.extended
def test_a_model_trained_after_a_swap_replaces_the_one_that_it_has_made_wrong(shop, library, first, good, url):
    shop.api.put(url, json={"model": good})
    (version,) = renamed(library, first, SWAP)
    job = shop.run("/v1/jobs", dataset=version.id, epochs=6, batch_size=8, endpoint=url.rpartition("/")[2], **SMALL)[
        "result"
    ]
    evidence = shop.work(job["promotion"])["result"]["evidence"]
    assert (evidence["verdict"], shop.api.get(url).json["model"]) == ("better", job["model"])
    assert evidence["live_top1"] < 0.45
    assert "The live model says 'circle' for the class 'cross', and misnames 1 more." in evidence["warnings"][0]


@pytest.mark.parametrize("dataset", ["by default", "the earlier version", "with the later one deleted"])
def test_a_model_from_before_a_swap_does_not_beat_a_weak_one_from_after(shop, library, first, good, weak, url, dataset):
    names = dict(zip(SHAPES, (*SHAPES[1:], SHAPES[0]), strict=True))
    version, live = renamed(library, first, names, weak)
    if dataset == "with the later one deleted":
        library.delete(version)
    evidence = compare(shop, url, live, good, **({"dataset": first.id} if dataset == "the earlier version" else {}))
    assert scores(evidence) == (right(shop, good, names), right(shop, live, names))
    assert evidence["verdict"] != "better"
    assert evidence["dataset"] == (version if dataset == "by default" else first).id


def test_the_labels_of_the_live_models_later_version_count(shop, library, first, good, weak, url):
    labels = {one.name: SWAP.get(one.label, one.label) for one in first.images()}
    version = library.update(first, labels=labels)
    old = shop.backend.records.get(Model, weak)
    live = shop.backend.records.create(replace(old, id=new_id("model"), dataset=version.id)).id
    assert scores(compare(shop, url, live, good)) == (right(shop, good, SWAP), right(shop, live, SWAP))


def test_a_deleted_versions_corrections_count_through_the_version_after_it(shop, library, first, good, weak, url):
    version = library.update(first, labels={one.name: SWAP.get(one.label, one.label) for one in first.images()})
    live = replace(shop.backend.records.get(Model, weak), id=new_id("model"), dataset=version.id)
    after = library.update(version, remove=["train/circle/000.png"])
    library.delete(version)
    evidence = compare(shop, url, shop.backend.records.create(live).id, good)
    assert (evidence["dataset"], evidence["top1"]) == (after.id, right(shop, good, SWAP))


def test_uploading_the_folder_again_does_not_bring_its_old_names_back(shop, library, first, good, url):
    def trained_on(files):
        old, id = shop.backend.records.get(Model, good), library.upload(files).id
        return shop.backend.records.create(replace(old, id=new_id("model"), dataset=id, first_version=id)).id

    version, live = renamed(library, first, SWAP, good)
    folder = shape_files(20, "train/") | TEST
    evidence = compare(shop, url, live, trained_on(folder))
    assert (evidence["verdict"], evidence["dataset"]) == ("worse", version.id)
    with pytest.raises(Invalid, match=f"learned other labels .* {version.id}"):
        compare(shop, url, live, trained_on(folder | {"test/circle/new.png": shape("circle", "new")}))
    assert shop.api.get(url).json["model"] == live


@pytest.mark.parametrize("name", ["ring", "Circle", "circle_"])
def test_a_name_that_is_out_of_use_is_wrong_but_a_new_one_hides_no_weak_model(
    shop, library, first, good, weak, url, name
):
    names = {"circle": name, "cross": "Cross", "stripes": "Stripes"}
    _, equal, weaker = renamed(library, first, names, good, weak)
    allowed = {"allow_missing_classes": True}
    forward, back = compare(shop, url, good, equal, **allowed), compare(shop, url, equal, good, **allowed)
    assert (forward["verdict"], scores(forward)) == ("better", (right(shop, equal, names), 0))
    assert (back["verdict"], scores(back)) == ("worse", (0, right(shop, equal, names)))
    hidden = compare(shop, url, good, weaker, **allowed)
    assert (hidden["verdict"], "whatever their names" in hidden["warnings"][-1]) == ("worse", True)


def test_a_class_that_was_merged_into_another_is_a_wrong_answer(shop, library, first, good, weak, url):
    version = library.update(first, rename_classes={"cross": "circle"})
    evidence = compare(shop, url, weak, good, dataset=version.id)
    assert scores(evidence) == tuple(right(shop, one, {"cross": "circle"}) for one in (good, weak))


def test_the_images_of_a_class_that_the_new_model_lacks_count_against_it(shop, first, good, url):
    old = shop.backend.records.get(Model, good)
    lacking = shop.backend.records.create(replace(old, id=new_id("model"), classes=("circle", "cross", "other"))).id
    evidence = compare(shop, url, good, lacking, allow_missing_classes=True)
    assert (evidence["verdict"], evidence["images"], evidence["top1"]) == ("worse", 30, right(shop, lacking, {}))


def test_a_dataset_may_name_a_class_otherwise_than_both_models(shop, library, first, good, weak, url):
    spelled = library.upload(
        {name.replace("circle", "Circle"): one for name, one in (shape_files(3, "train/") | TEST).items()}
    )
    (version,) = renamed(library, first, {"circle": "ring"})
    for dataset in (spelled, version):
        evidence = compare(shop, url, weak, good, dataset=dataset.id)
        assert (scores(evidence), evidence["warnings"]) == ((right(shop, good, {}), right(shop, weak, {})), [])
    strange = library.upload(
        {name.replace("/", "/x", 1): one for name, one in (shape_files(3, "train/") | TEST).items()}
    )
    with pytest.raises(Invalid, match="Neither model has a class"):
        compare(shop, url, weak, good, dataset=strange.id)


def test_a_second_comparison_takes_the_version_of_the_model_that_is_live_by_then(shop, library, first, good, weak, url):
    version, later = renamed(library, first, SWAP, good)
    shop.api.put(url, json={"model": weak})
    id = shop.api.post(f"{url}/promote", json={"model": good, "if_better": True}).json["id"]
    lifecycle.start(shop.backend, id, records.worker(), records.TOKEN)
    shop.api.put(url, json={"model": later})
    lifecycle.succeed(shop.backend, id, records.TOKEN, Outcome(result=PromoteResult(promoted=True, live_model=weak)))
    evidence = shop.work(id)["result"]["evidence"]
    assert (evidence["dataset"], evidence["verdict"]) == (version.id, "worse")


@pytest.mark.extended
def test_several_labels_are_compared_by_their_names_too(shop, library, url):
    tagged = library.upload(spot_files(spot_labels(64, "train/") | spot_labels(32, "test/")))
    old = shop.run("/v1/jobs", dataset=tagged.id, epochs=20, **SMALL)["result"]
    whole = pytest.approx(old["mean_average_precision"], abs=0.01)
    _, swapped = renamed(library, tagged, {"red": "blue", "blue": "red"}, old["model"])
    won, lost = compare(shop, url, old["model"], swapped), compare(shop, url, swapped, old["model"])
    assert (won["verdict"], won["mean_average_precision"], won["live_mean_average_precision"] < 0.8) == (
        "better",
        whole,
        True,
    )
    assert (lost["verdict"], lost["live_mean_average_precision"]) == ("worse", whole)
    _, capitals = renamed(library, tagged, {name: name.title() for name in tagged.classes}, old["model"])
    evidence = compare(shop, url, old["model"], capitals, allow_missing_classes=True)
    assert (evidence["verdict"], evidence["live_mean_average_precision"]) == ("better", 0)
