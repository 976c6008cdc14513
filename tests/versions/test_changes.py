"""What a change makes of a dataset."""

from io import BytesIO

import pytest
from PIL import Image

import traindock
from harness.pictures import shape, shape_files
from tests.ingesting import as_zip
from traindock_core.spreadsheets import csv_chunks

NEW = {f"cross/new{n}.png": shape("cross", f"new{n}") for n in range(10)}


def labels(library, dataset):
    return {name: label for name, (label, *_) in library.rows(dataset).items()}


def refusal(library, *arguments, **change):
    with pytest.raises(traindock.DatasetFailed) as caught:
        library.update(*arguments, **change)
    return caught.value.dataset.error


def test_one_version_does_all_four_and_every_image_keeps_its_split(library, first):
    before = library.rows(first)
    second = library.update(
        first,
        add=NEW | {f"ring/{n}.png": shape("circle", f"ring{n}") for n in range(5)},
        labels={"cross/000.png": "disc", "cross/new0.png": ["stripes"]},
        remove=["stripes/001.png"],
        rename_classes={"circle": "disc"},
    )
    after = library.rows(second)
    assert (second.parent, second.version, second.name) == (first.id, 2, first.name)
    assert second.classes == ["cross", "disc", "ring", "stripes"]
    assert {name: after[name][1:] for name in before if name in after} == {
        name: row[1:] for name, row in before.items() if name != "stripes/001.png"
    }
    assert [after[name][0] for name in ("cross/000.png", "cross/new0.png", "circle/004.png")] == [
        "disc",
        "stripes",
        "disc",
    ]
    assert [split for label, split, _ in after.values() if label == "ring"].count("validation") == 1
    changes = second.changes
    assert (changes.added, changes.relabelled, changes.removed, changes.new_classes) == (15, 1, 1, ["ring"])
    assert [one.version for one in library.client.datasets.history(first.id)] == [2, 1]
    assert library.rows(first) == before


@pytest.mark.parametrize(
    ("path", "label", "split"),
    [
        ("cross/a_1.png", "cross", "train"),
        ("Cross/1.png", "cross", "train"),
        ("batch 7/cross/1.png", "cross", "train"),
        ("cross/monday/1.png", "cross", "train"),
        ("test/cross/1.png", "cross", "test"),
        ("val/cross/1.png", "cross", "validation"),
        ("ring/1.png", "ring", "train"),
    ],
)
def test_a_single_image_is_added_by_its_folders(library, first, path, label, split):
    image = shape("cross", "one")
    assert library.rows(library.update(first, add={path: image}))[path] == (label, split, image)


def test_added_images_may_have_a_table_of_their_own_or_take_their_labels_from_the_request(library, first):
    images = {"a.png": shape("cross", "a"), "b.png": shape("cross", "b")}
    assert refusal(library, first, add=images).code == "no_labels"
    table = b"file,label\na.png,cross\nb.png,cross\n"
    for change in ({"add": images | {"labels.csv": table}}, {"add": images, "table": table}):
        assert labels(library, library.update(first, **change)).items() >= {("a.png", "cross"), ("b.png", "cross")}


def test_additions_are_read_as_the_first_version_was_or_else_plainly(library, files):
    first = library.upload(
        {name.replace("/", "."): data for name, data in files.items()}, label_pattern="{label}.*.png"
    )
    for name in ("cross.new.png", "cross/new.png"):
        assert labels(library, library.update(first, add={name: shape("cross", "new")}))[name] == "cross"


def test_the_whole_folder_again_sends_what_is_new_and_undoes_no_correction(library, first, files):
    second = library.update(first, labels={"cross/000.png": "circle"}, rename_classes={"stripes": "bars"})
    files["circle/moved.png"] = files.pop("cross/001.png")
    files["stripes/new.png"] = shape("stripes", "new")
    queued = library.client.datasets.update(second.id, add=library.write(files))
    library.tidy()
    assert (library.copies(files["circle/005.png"]), library.copies(files["stripes/new.png"])) == (1, 1)
    third = library.ingested(queued)
    found = labels(library, third)
    assert [found[name] for name in ("cross/000.png", "circle/moved.png", "stripes/new.png")] == [
        "circle",
        "circle",
        "bars",
    ]
    assert (len(found), third.changes.added, third.changes.relabelled, third.changes.already_there) == (31, 1, 1, 30)
    assert library.rows(third)["circle/moved.png"][1] == library.rows(first)["cross/001.png"][1]

    archive = library.write({"all.zip": as_zip({f"photos/{name}": data for name, data in files.items()})}) / "all.zip"
    fourth = library.ingested(library.client.datasets.update(third.id, add=archive))
    assert library.rows(fourth) == library.rows(third)


def test_another_image_of_the_same_name_loses_neither(library, first, files):
    other = shape("cross", "other")
    second = library.update(first, add={"cross/000.png": other})
    rows = library.rows(second)
    assert (rows["cross/000.png"][2], rows["cross/000 (2).png"][2]) == (files["cross/000.png"], other)
    assert "name_taken" in [one.code for one in second.warnings]
    replaced = library.rows(library.update(first, add={"cross/000.png": other}, remove=["cross/000.png"]))
    assert (len(replaced), replaced["cross/000.png"][2]) == (30, other)


def test_a_resized_copy_and_an_image_that_comes_back_have_their_old_split(library):
    files = {f"{kind}/{n}.png": shape(kind, n, (160, 120)) for kind in ("circle", "cross") for n in range(10)}
    first = library.upload(files)
    name = next(name for name, (_, split, _) in library.rows(first).items() if split == "validation")
    Image.open(BytesIO(files[name])).resize((120, 90)).save(smaller := BytesIO(), "JPEG", quality=95)
    copy = name.replace(".png", ".jpg")
    assert library.rows(library.update(first, add={copy: smaller.getvalue()}))[copy][1] == "validation"

    without = library.update(first, remove=[name])
    back = library.update(without, add={f"train/{name}": files[name]})
    library.tidy()
    assert (library.rows(back)[f"train/{name}"][1], library.copies(files[name])) == ("validation", 1)


def test_a_small_given_validation_split_does_not_take_the_new_images(library):
    first = library.upload(shape_files(30, "train/") | shape_files(1, "val/"))
    assert library.update(first, add=NEW).splits == {"train": 100, "validation": 3}


def test_classes_merge_and_swap(library, first):
    assert library.update(first, rename_classes={"circle": "cross"}).classes == ["cross", "stripes"]
    swapped = library.update(first, rename_classes={"circle": "cross", "cross": "circle"})
    assert (labels(library, swapped)["cross/000.png"], swapped.changes.relabelled) == ("circle", 0)


@pytest.mark.parametrize(
    "table",
    [
        "file,label\ncross/000.png,circle\n",
        "cross/000.png,circle",
        "Fixes\n\nLabel;File name\r\n Circle ;cross\\000.png\r\n;\r\n".encode("utf-16"),
        "name,label,suggested\n/home/me/photos/cross/000.png,cross,circle\n",
        "\ufefffile,label,previous_label\ncross/000.png,circle,cross\n",
        "file,label,corrected\ncross/000.png,cross,circle\ncross/001.png,cross,\n",
    ],
)
def test_a_table_of_labels_as_people_save_it(library, first, table):
    second = library.update(first, table=table)
    assert (labels(library, second)["cross/000.png"], second.changes.relabelled) == ("circle", 1)


def test_a_number_that_a_spreadsheet_has_shortened_is_still_its_class(library, first):
    second = library.update(first, rename_classes={"circle": "007"})
    assert labels(library, library.update(second, table="file,label\ncross/000.png,7"))["cross/000.png"] == "007"


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"labels": {"cross/nope.png": "circle"}}, "unknown_image", "cross/nope.png"),
        ({"remove": ["ring/000.png"]}, "unknown_image", "ring/000.png"),
        ({"remove": ["000.png"]}, "ambiguous_image", "circle/000.png or cross/000.png"),
        ({"rename_classes": {"ring": "x"}}, "unknown_label", "'ring'"),
        ({"rename_classes": {"circle": "cross", "stripes": "cross"}}, "too_few_classes", "only 'cross'"),
        ({"table": "file,label\ncross/000.png,a\ncross/nope.png,a"}, "unknown_image", "line 3"),
        ({"table": "file,label\ncross/nope.png,a\ncross/000.png,b"}, "unknown_image", "line 2"),
        ({"table": "file,label\ncross/000.png,"}, "bad_label_file", "line 2"),
        ({"table": "file,label\ncross/000.png,a\ncross/000.png,b"}, "multi_label", "line 3"),
        ({"table": "file,was,now\ncross/000.png,a,b"}, "bad_label_file", "was, now"),
        ({"add": {"cross/empty.png": b""}}, "no_images", "cross/empty.png"),
    ],
)
def test_a_change_that_cannot_be_made_names_its_cause_and_leaves_nothing(library, first, change, code, cause):
    before = set((library.bucket / "datasets").rglob("*.*"))
    error = refusal(library, first, **change)
    assert (error.code, cause in error.message) == (code, True), error.message
    library.tidy()
    assert set((library.bucket / "datasets").rglob("*.*")) == before


def test_requests_that_are_refused_at_once(library, first, api):
    url = f"/v1/datasets/{first.id}/versions"
    for body in ({}, {"labels": {"a": ["b", "c"]}}, {"labels": {"a": 1}}, {"labels_table": "é"}, {"add": "upload_x"}):
        assert api.post(url, json=body).status_code == 422, body
    repeats = [api.post(url, json={"remove": ["a"]}, headers={"Idempotency-Key": "k"}).json["id"] for _ in range(2)]
    assert repeats[0] == repeats[1]
    assert api.post(f"/v1/datasets/{repeats[0]}/versions", json={"remove": ["a"]}).json["code"] == "dataset_not_ready"
    assert api.delete(f"/v1/datasets/{first.id}").json["code"] == "dataset_in_use"


def warned(dataset):
    return {one.code: one.examples for one in dataset.warnings}


def test_a_name_that_no_class_has_makes_a_new_class_so_a_merged_class_can_be_split_again(library, first):
    merged = library.update(first, rename_classes={"circle": "cross", "stripes": "bars"})
    assert (merged.changes.merged_classes, merged.changes.new_classes) == (["circle"], [])
    apart = library.update(merged, labels={f"circle/{n:03}.png": "circle" for n in range(10)})
    assert (apart.changes.new_classes, warned(apart)["new_class"]) == (["circle"], ["circle"])
    assert labels(library, library.update(apart, rename_classes={"bars": "stripes"})) == labels(library, first)


def test_a_name_that_has_passed_to_another_class_means_that_class(library, first):
    second = library.update(first, rename_classes={"circle": "disc", "cross": "circle"})
    third = library.update(second, add={"circle/new.png": shape("circle", "new")} | NEW)
    found = labels(library, third)
    assert (found["circle/new.png"], found["cross/000.png"], found["cross/new0.png"]) == ("circle", "circle", "cross")
    assert third.changes.new_classes == ["cross"]


def test_a_label_may_have_the_name_that_its_class_loses_in_the_same_change(library, first):
    second = library.update(first, rename_classes={"circle": "disc"}, labels={"cross/000.png": "circle"})
    assert (labels(library, second)["cross/000.png"], second.changes.new_classes) == ("disc", [])


def test_a_name_that_is_typed_for_photos_that_were_given_before_is_taken_as_typed(library, first):
    photos = {f"{n}.png": shape("cross", f"loose{n}") for n in range(3)}
    request = {"add": photos, "labels": dict.fromkeys(photos, "cross"), "known_images": "overwrite"}
    renamed = library.update(library.update(first, **request), rename_classes={"cross": "plus"})
    assert library.update(renamed, **request).changes.new_classes == ["cross"]


def test_a_rename_that_differs_from_another_class_only_in_case_is_warned_of(library, first):
    assert "similar_classes" in warned(library.update(first, rename_classes={"circle": "Cross"}))


def test_a_table_that_changes_nothing_names_the_column_that_was_read(library, first):
    second = library.update(first, table="file,label,should be\ncross/000.png,cross,circle")
    assert warned(second)["no_new_labels"] == ["its labels were read from the column 'label'"]


def test_an_image_that_is_added_again_in_another_split_is_warned_of(library, first, files):
    assert "kept_split" not in warned(library.update(first, add=files))
    second = library.update(first, add={"test/cross/000.png": files["cross/000.png"]})
    assert (second.splits, "kept_split" in warned(second)) == (first.splits, True)


@pytest.mark.parametrize("folders", [("", "", ""), ("", "", "sub/"), ("monday/", "monday/", "tuesday/")])
def test_a_corrected_table_of_predictions_adds_just_the_images_that_it_names(library, first, tmp_path, folders):
    wanted = {f"{folder}{name}.png": "cross" for folder, name in zip(folders, ("a", " b", "=c"), strict=True)}
    files = {name: shape("cross", name) for name in (*wanted, f"{folders[0]}row deleted.png")}
    rows = [(name, label, 0.9, "false") for name, label in wanted.items()]
    (table := tmp_path / "p.csv").write_bytes(
        b"".join(csv_chunks([("file", "label", "probability", "unknown"), *rows]))
    )
    second = library.update(first, add=files | {f"{folders[0]}cut.png": shape("cross", 0)[:90]}, labels=table)
    assert labels(library, second) == labels(library, first) | wanted
    assert sum(one.files for one in second.roles if one.role == "set_aside") == 2


def test_two_spellings_of_a_new_name_are_warned_of(library, first):
    version = library.update(first, labels={"cross/000.png": "new-one", "cross/001.png": "New One"})
    assert warned(version)["similar_classes"] == ["'New One' and 'new-one'"]
