"""A model finds its classes in every version of its line, whichever release stored the two."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from harness.pictures import shape
from tests.versions.format_2 import opened
from traindock_core.entities import Dataset, Model
from traindock_core.entities.class_ids import FIRST_VERSION, ClassIds
from traindock_core.migrations import migrated
from traindock_core.preprocessing import Preprocessing
from traindock_core.store import codec
from traindock_core.store.dataset_files import MANIFEST
from traindock_core.store.image_pools import with_pool
from traindock_jobs.datasets.stored import Manifest
from traindock_jobs.evaluation.classes import present_names

# Histories as formats 2 and 3 stored them. The first version has the classes a, b and c.
SWAP, MERGE = {"v2": {"a": "b", "b": "a"}}, {"v3": {"a": "b", "b": "b"}}
SWAP_AND_RENAME, RENAME = SWAP | {"v4": {"b": "x"}}, {"v5": {"a": "x"}}
FIRST = Dataset(id="ds_1", name="letters", source="upload")
OTHER = " (another class)"


def model_with(classes, **fields):
    common = {"backbone": None, "preprocessing": Preprocessing(image_size=64), "job": "job_1", "files": ()}
    return Model(id="model_1", classes=tuple(classes), **common, **fields)


def manifest_with(classes, **fields):
    return {"classes": list(classes), "splits": {}, "median_side": 64, "content_hash": ""} | fields


def old_model(classes, history=None):
    stored = json.loads(codec.encode(model_with(classes, dataset=FIRST.id)))
    del stored["class_ids"], stored["first_version"]
    stored |= {"format": 1} if history is None else {"format": 2, "first_version": FIRST.id, "renames": history}
    return codec.decode(Model, json.dumps(stored).encode())


def old_manifest(classes, history):
    return msgspec.convert(migrated(MANIFEST, manifest_with(classes, format=3, renames=history), "it"), Manifest)


def made_today(history):
    """The ids that a line of new versions comes to by the same renames."""
    ids = ClassIds().in_next_version(FIRST_VERSION, "abc", {})
    for version, names in history.items():
        ids = ids.in_next_version(version, {names.get(name, name) for name in ids.by_name}, names)
    return ids


@pytest.mark.parametrize(
    ("classes", "source", "target", "names"),
    [
        ("abc", {}, SWAP, ["b", "a", "c"]),
        ("abc", SWAP, SWAP, ["a", "b", "c"]),
        ("abc", {}, SWAP_AND_RENAME, ["x", "a", "c"]),
        ("axc", SWAP_AND_RENAME, {}, ["b", "a", "c"]),
        ("abc", SWAP, RENAME, ["b", "x", "c"]),
        ("abc", {}, MERGE, ["b", "b", "c"]),
        ("bc", MERGE, {}, ["b", "c"]),
        ("bc", MERGE, {"v7": {"b": "a", "a": "a"}}, ["a", "c"]),
        ("abc", {}, {"v6": {"a": "c", "b": "c", "c": "d"}}, ["c", "c", "d"]),
        ("cd", {"v6": {"a": "c", "b": "c", "c": "d"}}, {}, [f"c{OTHER}", "c"]),
    ],
)
def test_classes_are_followed_forwards_backwards_and_across_branches(classes, source, target, names):
    ids = made_today(target)
    manifests = old_manifest(ids.by_name, target), replace(old_manifest(ids.by_name, {}), class_ids=ids)
    models = old_model(classes, source), model_with(classes, first_version=FIRST.id, class_ids=made_today(source))
    assert [present_names(model, FIRST, manifest) for model in models for manifest in manifests] == [names] * 4
    assert models[0].class_ids == models[1].class_ids


def test_an_old_class_that_took_a_freed_name_is_not_the_one_that_had_it():
    later = RENAME | {"v6": {"a": "y"}}
    assert present_names(old_model("abc", {}), FIRST, old_manifest("abcx", RENAME)) == ["x", "b", "c"]
    assert present_names(old_model("abcx", RENAME), FIRST, old_manifest("bcxy", later)) == ["y", "b", "c", "x"]
    assert present_names(old_model("abcx", RENAME), FIRST, old_manifest("abc", {})) == [f"a{OTHER}", "b", "c", "a"]


def test_a_model_of_format_1_follows_a_rename_that_is_made_today():
    model, first = old_model("abc"), old_manifest("abc", {})
    second = replace(first, class_ids=first.class_ids.in_next_version("v2", "abc", SWAP["v2"]))
    assert present_names(model, FIRST, second) == ["b", "a", "c"]


@pytest.fixture
def follow(library):
    """What the classes of a model that trained on one version are called in another."""

    def read(dataset):
        records = library.backend.records
        with opened(library, record := with_pool(records, records.get(Dataset, dataset.id))) as stored:
            return record, stored.manifest

    def follow(source, target):
        record, manifest = read(source)
        model = model_with(manifest.classes, first_version=record.files_owner, class_ids=manifest.class_ids)
        return present_names(model, *read(target))

    return follow


def test_a_new_class_with_a_used_name_is_another_class(library, first, follow):
    renamed = library.update(first, rename_classes={"circle": "disc"})
    reused = library.update(renamed, add={"circle/new.png": shape("circle", "new")})
    assert follow(first, reused) == ["disc", "cross", "stripes"]
    assert follow(reused, first) == [f"circle{OTHER}", "cross", "circle", "stripes"]


def test_a_class_that_lost_its_images_is_found_by_name_unless_an_old_class_has_taken_that(library, first, follow):
    without = library.update(first, remove=[one.name for one in first.images() if one.label == "circle"])
    back = library.update(without, add={"circle/new.png": shape("circle", "new")})
    assert (back.changes.new_classes, follow(first, back)) == (["circle"], first.classes)
    taken = library.update(without, rename_classes={"cross": "circle"})
    assert follow(first, taken) == [f"circle{OTHER}", "circle", "stripes"]


def test_ids_count_only_within_a_line(library, first, files, follow):
    swapped = library.update(first, rename_classes={"circle": "cross", "cross": "circle"})
    assert follow(first, swapped) == ["cross", "circle", "stripes"]
    assert follow(library.upload(files), swapped) == first.classes


def test_the_models_that_a_release_stored_follow_its_rename():
    bucket = Path(__file__).parents[1] / "compatibility/releases/0.2.0/data/bucket"
    stored = (json.loads(path.read_bytes()) for path in bucket.glob(f"datasets/*/*/{MANIFEST}"))
    manifests = {tuple(one["classes"]): msgspec.convert(migrated(MANIFEST, one, "it"), Manifest) for one in stored}
    models = (codec.decode(Model, path.read_bytes()) for path in bucket.glob("records/model/*/*.json"))
    by_classes = {model.classes: model for model in models if model}
    before, after = ("circle", "cross", "stripes"), ("circle", "cross", "rayé")
    for own, other in ((before, after), (after, before)):
        assert by_classes[own].class_ids.names_in(manifests[other].class_ids, own) == list(other)
