"""An old download, an old copy of a folder or a retagged file does not quietly undo a correction."""

import pytest

from harness.shots import saved, scene
from traindock import DatasetFailed

PHOTOS = {f"{'ab'[n % 2]}/{n}.jpg": saved(scene(n)) for n in range(12)}


def labels(library, dataset):
    return {name: row[0] for name, row in library.rows(dataset).items()}


def test_the_table_of_an_old_download_is_refused_and_the_way_that_it_names_works(library):
    first = library.upload(PHOTOS)
    library.client.datasets.download(first.id, folder := library.write({}))
    table = (folder / "labels.csv").read_text("utf-8-sig").replace("b/1.jpg,b", "b/1.jpg,a")
    second = library.update(first, labels={"a/0.jpg": "b"})
    with pytest.raises(DatasetFailed, match=r"a/0\.jpg the label 'a'.*`latest`"):
        library.update(second, table=table)
    third = labels(library, library.update(first, table=table, latest=True))
    assert (third["a/0.jpg"], third["b/1.jpg"]) == ("b", "a")


def test_a_file_whose_metadata_alone_has_changed_is_the_same_image(library):
    second = library.update(library.upload(PHOTOS), labels={"a/0.jpg": "b"}, remove=["a/2.jpg"])
    rated = {name: data[:2] + b"\xff\xfe\x00\x04hi" + data[2:] for name, data in PHOTOS.items()}
    third = library.update(second, add=rated)
    assert library.rows(third) == library.rows(second)
    assert {one.code: one.count for one in third.warnings} == {"kept_label": 1, "kept_out": 1}


def test_a_folder_that_takes_a_correction_back_says_so(library):
    moved = {name.replace("a/0.", "b/0."): data for name, data in PHOTOS.items()}
    second = library.update(library.upload(PHOTOS), add=moved)
    third = library.update(second, add=PHOTOS)
    assert second.warnings == []
    assert [(one.code, one.examples) for one in third.warnings] == [("label_taken_back", ["a/0.jpg is a again"])]
