"""Datasets of the task anomaly: their layouts, their normal class and their masks."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.datasets.made import assert_reads_again, files, photo, refusal, saved
from tests.ingesting import ingest
from traindock_jobs.datasets.stored import StoredDataset


def photos(folder, count=5):
    return {f"{folder}{n:03}.jpg": photo(f"{folder}{n}") for n in range(count)}


def dot(row, side=24):
    pixels = np.zeros((side, side), np.uint8)
    pixels[row, 3] = 255
    return saved(pixels, "PNG")


def mvtec(root="", good="good"):
    made = photos(f"{root}train/{good}/", 10) | photos(f"{root}test/{good}/", 2)
    for start, fault in ((0, "crack"), (10, "fray"), (20, "hole")):
        made |= photos(f"{root}test/{fault}/", 2)
        made |= {f"{root}ground_truth/{fault}/{n:03}_mask.png": dot(start + n) for n in range(2)}
    return made


def masks_of(found):
    with StoredDataset(found.folder) as stored:
        rows = range(len(stored.index))
        return {name: stored.mask(row) for row, name in enumerate(stored.names(rows)) if stored.mask(row) is not None}


@pytest.mark.parametrize(("root", "good"), [("", "good"), ("mvtec/bottle/", "OK")])
def test_mvtec_needs_no_option_and_each_fault_gets_its_own_mask(tmp_path, root, good):
    found = ingest(tmp_path, archive := mvtec(root, good))
    assert (found.contents.task, found.contents.normal_class, found.warnings) == ("anomaly", good, {})
    assert found.contents.splits == {"train": 9, "validation": 1, "test": 8}
    assert {name: np.argwhere(mask).tolist() for name, mask in masks_of(found).items()} == {
        f"{root}test/{fault}/{n:03}.jpg": [[start + n, 3]]
        for start, fault in ((0, "crack"), (10, "fray"), (20, "hole"))
        for n in range(2)
    }
    assert_reads_again(tmp_path, archive, found)
    assert refusal(tmp_path, archive, task="classification").code == "too_few_classes"


def test_a_mask_is_upright_and_keeps_a_fault_of_one_pixel(tmp_path):
    exif, turned, pixels = Image.Exif(), BytesIO(), np.zeros((512, 1024), np.uint8)
    exif[0x0112], pixels[1, 1] = 6, 1
    Image.new("RGB", (1024, 512), "grey").save(turned, "JPEG", exif=exif)
    changed = {"test/crack/000.jpg": turned.getvalue(), "ground_truth/crack/000_mask.png": saved(pixels, "PNG")}
    found = ingest(tmp_path, mvtec() | changed | {"ground_truth/fray/000_mask.png": saved(pixels, "PNG")})
    mask = masks_of(found)["test/crack/000.jpg"]
    assert (mask.shape, np.argwhere(mask).tolist()) == ((256, 128), [[0, 127]])
    assert found.warnings == {"unusable_mask": 1}


def test_several_categories_are_refused_and_each_is_suggested(tmp_path):
    error = refusal(tmp_path, mvtec("bottle/") | mvtec("cable/"))
    assert [one.options for one in error.suggestions] == [{"exclude": "/cable"}, {"exclude": "/bottle"}]


@pytest.mark.parametrize(("folder", "label"), [("", "good"), ("line 3/", "good"), ("train/", "good"), ("ok/", "ok")])
def test_one_folder_is_of_good_parts_once_the_task_is_stated(tmp_path, folder, label):
    archive = photos(folder)
    assert "task=anomaly" in refusal(tmp_path, archive).message
    found = ingest(tmp_path, archive, task="anomaly")
    assert (found.contents.classes, found.contents.normal_class, found.warnings) == ((label,), label, {})
    assert found.contents.splits == {"train": 4, "validation": 1}
    assert_reads_again(tmp_path, archive, found)


def test_the_normal_class_is_stated_or_has_a_usual_name_or_is_unknown(tmp_path):
    archive = photos("smooth/") | photos("rough/")
    unknown = ingest(tmp_path, archive, task="anomaly")
    assert (unknown.contents.normal_class, unknown.warnings) == (None, {"unknown_normal_class": 2})
    assert ingest(tmp_path, archive, task="anomaly", normal_class="Smooth").contents.normal_class == "smooth"
    assert "'rough', 'smooth'" in refusal(tmp_path, archive, task="anomaly", normal_class="fine").message
    (suggested,) = refusal(tmp_path, archive, normal_class="smooth").suggestions
    assert suggested.options == {"task": "anomaly", "normal_class": "smooth"}
    assert ingest(tmp_path, archive | photos("pass/"), task="anomaly").contents.normal_class == "pass"
    assert ingest(tmp_path, archive | photos("pass/")).contents.task == "classification"
    assert ingest(tmp_path, photos("defects/"), task="anomaly").contents.normal_class is None


@pytest.mark.parametrize(("labels", "classes"), [("aaaa", ("a",)), ("aaab", ("a", "b"))])
def test_a_table_gives_the_labels(tmp_path, labels, classes):
    table = "file,label / " + " / ".join(f"{n}.jpg,{label}" for n, label in enumerate(labels))
    found = ingest(tmp_path, files("0.jpg 1.jpg 2.jpg 3.jpg", {"labels.csv": table}), task="anomaly", normal_class="a")
    assert (found.contents.classes, found.contents.normal_class, found.warnings) == (classes, "a", {})


def test_photos_are_not_taken_as_good_beside_a_table_that_fails_to_match(tmp_path):
    archive = photos("") | files(texts={"labels.csv": "file,label / x.jpg,good / y.jpg,crack"})
    assert refusal(tmp_path, archive, task="anomaly").code == "no_labels"


@pytest.mark.parametrize(("held_out", "count"), [("crack", 3), ("good", 3), ("images", None)])
def test_a_test_split_of_one_class_is_kept_unless_it_is_a_placeholder(tmp_path, held_out, count):
    contents = ingest(tmp_path, photos("train/good/") | photos(f"test/{held_out}/", 3)).contents
    assert (contents.task, contents.splits.get("test")) == ("anomaly", count)


def test_validation_gets_good_parts_or_the_dataset_is_refused(tmp_path):
    found = ingest(tmp_path, photos("train/good/") | photos("val/crack/", 2))
    assert sorted(found.rows()[name][1] for name in found.names("validation")) == ["crack", "crack", "good"]
    error = refusal(tmp_path, photos("good/", 1) | photos("crack/"), task="anomaly")
    assert (error.code, "'good' needs at least two" in error.message) == ("too_few_images", True)


def test_each_fixed_camera_has_shots_on_both_sides_of_a_made_split(tmp_path):
    random, archive = np.random.default_rng(0), {}
    for camera in "ab":
        view = np.kron(random.integers(40, 200, (8, 8)), np.ones((8, 8)))
        for n in range(20):
            archive[f"{camera}/{n}.png"] = saved((view + random.normal(0, 3, view.shape)).astype(np.uint8), "PNG")
    found = ingest(tmp_path, {f"good/{name.replace('/', '')}": one for name, one in archive.items()}, task="anomaly")
    assert (found.contents.splits, found.warnings) == ({"train": 32, "validation": 8}, {})
    assert {name[5] for name in found.names("validation")} == {"a", "b"}
