"""Photos that are not sorted by class are added with the labels that the request gives them."""

import pytest

import traindock
from harness.pictures import shape, spot_files, spot_labels, spots
from tests.ingesting import as_zip
from tests.versions.test_corrections import FIXES, labels, without_record


def heap(*folders, count=18):
    return {f"{folders[n % len(folders)]}p{n}.png": shape("cross", f"heap{n}") for n in range(count)}


def table(rows):
    return "file,label\n" + "".join(f"{name},{label}\n" for name, label in rows.items())


def counts(dataset):
    return {one.code: one.count for one in dataset.warnings}


def add_zip(library, dataset, files, **change):
    archive = library.write({"photos.zip": as_zip(files)}) / "photos.zip"
    return library.ingested(library.client.datasets.update(dataset.id, add=archive, branch=True, **change))


@pytest.mark.parametrize("is_inside", [False, True], ids=["table beside", "table inside"])
@pytest.mark.parametrize(
    "folders", [("",), ("monday/",), ("monday/", "tuesday/"), ("", "monday/"), ("may/mon/", "june/mon/", "june/tue/")]
)
def test_a_few_rows_add_their_photos_and_the_rest_are_accounted_for(library, first, folders, is_inside):
    photos = heap(*folders)
    rows = dict(zip(list(photos)[:: len(folders)], ("cross", "cross", "ring", "ring"), strict=False))
    inside = {"few.csv": table(rows).encode()} if is_inside else {}
    second = library.update(first, add=photos | inside, table=table(rows))
    assert (labels(second), counts(second)["unlabelled"]) == (labels(first) | rows, 14)
    assert [one.files for one in second.roles if one.detail == "no label"] == [14]
    more = {list(photos)[-1]: "circle"}
    assert labels(library.update(second, add=photos, table=table(rows))) == labels(second)
    assert labels(library.update(second, add=photos, table=table(more))) == labels(second) | more


def test_beside_a_heap_only_folders_of_known_classes_count_unless_the_layout_is_stated(library, first):
    photos, rows = heap("monday/", "tuesday/", "cross/", count=6), {"p0.png": "circle"}
    second = library.update(first, add=photos, labels=rows)
    assert labels(second) == labels(first) | {
        "monday/p0.png": "circle",
        "cross/p2.png": "cross",
        "cross/p5.png": "cross",
    }
    assert counts(second)["unused_own_labels"] == 2
    stated = library.update(first, add=photos, labels=rows, options={"layout": "folders"})
    assert (stated.changes.new_classes, labels(stated)["monday/p0.png"]) == (["monday", "tuesday"], "circle")


def test_a_correction_beside_the_whole_folder_stays_and_keeps_no_photo_out(library, first, files):
    renamed = library.update(first, rename_classes={"cross": "plus"})
    files |= heap("cross/", "ring/", count=4)
    second = library.update(renamed, add=files, table=table({"cross/000.png": "circle", "cross/p0.png": "circle"}))
    assert (second.changes.added, labels(second)["cross/p2.png"], second.changes.new_classes) == (4, "plus", ["ring"])
    assert labels(library.update(second, add=files)) == labels(second)


def test_a_row_never_relabels_an_older_image_in_place_of_its_added_namesake(library, first):
    loose = library.update(first, add={"a.png": shape("cross", "a")}, add_to="cross")
    rows = table({"a.png": "circle"})
    photos = {"a.png": shape("circle", "a"), "b.png": shape("circle", "b")}
    for add in (photos, photos | {"labels.csv": rows.encode()}):
        assert labels(library.update(loose, add=add, table=rows)) == labels(loose) | {"a (2).png": "circle"}
    with pytest.raises(traindock.DatasetFailed, match="both have that name"):
        library.update(
            first, add=heap("cross/") | {"cross/000.png": photos["a.png"]}, labels={"cross/000.png": "circle"}
        )


@pytest.mark.parametrize("label", ["cross", "ring"])
@pytest.mark.parametrize("folders", [("",), ("photos/",), ("monday/", "tuesday/")])
def test_a_zip_of_photos_is_added_to_a_class(library, first, folders, label):
    photos = heap(*folders, count=5)
    second = add_zip(library, first, photos | {"notes.txt": b"hello"}, add_to=label, labels={"p1.png": "circle"})
    assert labels(second) == labels(first) | dict.fromkeys(photos, label) | {list(photos)[1]: "circle"}
    assert counts(second).keys() <= {"new_class"}


@pytest.mark.parametrize(("given", "stored"), [(["red", "new"], "new;red"), ("red;blue", "blue;red"), ([], "")])
def test_a_zip_of_photos_gets_several_labels_or_none(library, given, stored):
    first = library.upload(spot_files(spot_labels(24)))
    photos = {f"x{n}.png": spots(["red"], f"x{n}") for n in range(3)}
    assert labels(add_zip(library, first, photos, add_to=given)) == labels(first) | dict.fromkeys(photos, stored)


def test_photos_with_no_class_or_too_many_are_refused_with_the_mend(library, first):
    with pytest.raises(traindock.DatasetFailed, match="set `add_to`"):
        add_zip(library, first, heap(""))
    with pytest.raises(traindock.InvalidRequest, match="exactly one label"):
        add_zip(library, first, heap(""), add_to=["cross", "circle"])
    with pytest.raises(traindock.InvalidRequest, match="add, which is not given"):
        library.update(first, add_to="cross")


@pytest.mark.parametrize("is_older", [False, True])
def test_with_no_record_a_photo_of_another_branch_was_never_removed(library, first, files, is_older):
    new = heap("cross/", count=2)
    if is_older:
        library.update(first, add=new)
    second = without_record(library, library.update(first, **FIXES))
    library.update(first, add=new)
    third = library.update(second, add=files | new)
    assert (labels(third), counts(third)["kept_out"]) == (labels(second) | dict.fromkeys(new, "cross"), 1)
