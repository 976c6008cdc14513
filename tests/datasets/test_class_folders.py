from collections import Counter
from pathlib import Path

import pytest

from harness.pictures import SHAPES, shape_files
from tests.ingesting import as_tar, as_zip, ingest
from traindock_core.errors import Invalid
from traindock_jobs.datasets import sources

FLAT = shape_files(10)


def test_every_image_is_stored_as_it_came_under_its_folders_class(tmp_path):
    rows = ingest(tmp_path, FLAT).rows()
    assert {name: row[1:] for name, row in rows.items()} == {n: (n.split("/")[0], data) for n, data in FLAT.items()}


def test_the_container_its_order_and_wrapping_folders_change_nothing(tmp_path):
    wrapped = {f"./export/data/{name}": data for name, data in reversed(FLAT.items())}
    archives = [as_zip(FLAT), as_zip(wrapped), as_tar(wrapped), as_tar(FLAT, "gz"), as_tar(FLAT, "xz")]
    assert len({ingest(tmp_path, archive).contents.content_hash for archive in archives}) == 1


def test_a_made_validation_split_is_stratified_and_seeded(tmp_path):
    files = shape_files(40, kinds=["circle"]) | shape_files(10, kinds=["cross"])
    first, again, other = (ingest(tmp_path, files, split_seed=seed).names("validation") for seed in (1, 1, 2))
    assert Counter(name.split("/")[0] for name in first) == {"circle": 8, "cross": 2}
    assert first == again != other
    assert ingest(tmp_path, files, validation_fraction=0.5).contents.splits == {"train": 25, "validation": 25}


def test_validation_is_taken_from_train_and_never_from_test(tmp_path):
    test = shape_files(4, "test/")
    found = ingest(tmp_path, shape_files(10, "train/") | test)
    assert found.contents.splits == {"train": 27, "validation": 3, "test": 12}
    assert found.names("test") == sorted(test)


def test_one_class_map_serves_splits_that_lack_a_class(tmp_path):
    found = ingest(tmp_path, shape_files(3, "train/") | shape_files(2, "val/", kinds=["circle", "stripes"]))
    assert found.contents.classes == SHAPES
    assert found.rows()["val/stripes/000.png"][:2] == ("validation", "stripes")


def test_a_class_with_one_image_keeps_it_for_training(tmp_path):
    found = ingest(tmp_path, shape_files(5, kinds=["circle"]) | shape_files(1, kinds=["cross"]))
    assert found.rows()["cross/000.png"][0] == "train"
    assert found.examples("class_not_in_validation") == ("cross",)


@pytest.mark.parametrize(
    ("archive", "code"),
    [
        (b"just some text", "not_an_archive"),
        (as_zip(FLAT)[:-200], "damaged_archive"),
        (shape_files(1), "too_few_images"),
    ],
    ids=["text", "cut off", "one image a class"],
)
def test_an_unusable_upload_fails_with_its_cause(tmp_path, archive, code):
    with pytest.raises(Invalid) as caught:
        ingest(tmp_path, archive)
    assert caught.value.code == code


def test_the_bundled_sample_has_photos_that_are_all_credited_and_free(tmp_path):
    contents = ingest(tmp_path, b"", source="sample-photos").contents
    assert (contents.classes, sum(contents.splits.values())) == (("fish", "monument", "tool"), 85)
    folder = Path(sources.__file__).with_name("sample_photos")
    credits = [line.split(" | ") for line in (folder / "CREDITS.txt").read_text().splitlines() if ".jpg | " in line]
    assert [folder / file for file, *_ in credits] == sorted(folder.glob("*/*"))
    assert {licence for _, _, licence, _ in credits} == {"public domain", "CC0-1.0"}


def test_the_bundled_digits_are_scikit_learns(tmp_path):
    contents = ingest(tmp_path, b"", source="digits").contents
    assert (contents.classes, sum(contents.splits.values())) == (tuple("0123456789"), 1797)
