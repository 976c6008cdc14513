"""Only what has changed in a folder since it was last given may change the dataset."""

from dataclasses import replace

import pytest

import traindock
from harness.pictures import shape, spot_files, spot_labels, spots
from tests.ingesting import as_zip
from traindock_core.entities import Dataset
from traindock_core.store.dataset_files import GIVEN

FIXES = {"labels": {"cross/000.png": "circle"}, "remove": ["stripes/000.png"]}
NEW = {"cross/new.png": shape("cross", "new")}
TAGGED = {f"{tag}/{n}.png": spots([tag], f"{tag}{n}") for tag in ("red", "blue") for n in range(6)}
BOTH = dict.fromkeys(("red/both.png", "blue/both.png"), spots(["red", "blue"], "both"))


def labels(dataset):
    return {one.name: one.label for one in dataset.images()}


def warned(dataset):
    return {one.code: one.examples for one in dataset.warnings}


def with_table(files, **changed):
    """The images lie in their folders still, and a label file has the last word."""
    rows = {name: name.partition("/")[0] for name in files} | changed
    table = "file,label\n" + "".join(f"{name.replace('/', '_')},{label}\n" for name, label in rows.items())
    return {name.replace("/", "_"): data for name, data in files.items()} | {"labels.csv": table.encode()}


def moved(files, old, new):
    return {new if name == old else name: data for name, data in files.items()}


def without_record(library, dataset):
    """Make a version what release 0.2.0 would have stored."""

    def strip(one):
        files = tuple(file for file in one.contents.files if file.name != GIVEN)
        return replace(one, contents=replace(one.contents, files=files))

    library.backend.records.update(Dataset, dataset.id, strip)
    return dataset


def test_an_unchanged_folder_changes_nothing_in_any_form_even_once_its_version_is_deleted(library, first, files):
    second = library.update(first, **FIXES)
    library.delete(first)
    part = {name: data for name, data in files.items() if name.endswith(("000.png", "001.png"))}
    version = second
    for again in (files, part, with_table(files), {f"photos/{name}": data for name, data in files.items()}, files):
        version = library.update(version, add=again)
        assert library.rows(version) == library.rows(second)
    assert warned(version)["kept_out"] == ["stripes/000.png"]
    assert warned(version)["kept_label"] == ["cross/000.png stays circle"]
    archive = library.write({"all.zip": as_zip(files | NEW)}) / "all.zip"
    grown = library.ingested(library.client.datasets.update(version.id, add=archive))
    assert labels(grown) == labels(second) | {"cross/new.png": "cross"}


def test_of_a_label_file_only_the_rows_that_were_edited_count(library, files):
    first = library.upload(with_table(files))
    second = library.update(first, labels={"cross_000.png": "circle"}, remove=["stripes_000.png"])
    third = library.update(second, add=with_table(files, **{"cross/001.png": "stripes"}))
    assert labels(third) == labels(second) | {"cross_001.png": "stripes"}
    assert labels(library.update(third, add=with_table(files))) == labels(second)  # the edit is taken back


def test_a_file_that_is_moved_and_moved_back_is_followed_both_times(library, first, files):
    there = library.update(first, add=moved(files, "cross/001.png", "circle/x.png"))
    assert labels(there)["circle/x.png"] == "circle"
    assert labels(library.update(there, add=files)) == labels(first)


def test_two_folders_that_disagree_do_not_take_turns(library, first, files):
    other = {"circle/x.png": files["cross/001.png"]} | NEW
    second = library.update(first, add=other)
    assert (labels(second)["circle/x.png"], labels(library.update(second, add=files))) == ("circle", labels(second))
    third = library.update(second, labels={"circle/x.png": "stripes"}, remove=["cross/new.png"])
    for folder in (other, files, files | NEW):
        assert labels(library.update(third, add=folder)) == labels(third)


def test_an_old_download_undoes_nothing_and_neither_does_the_folder_after_it(library, first, files, tmp_path):
    second = library.update(first, labels={"cross/000.png": "circle", "cross/001.png": "circle"})
    folder = library.client.datasets.download(second.id, tmp_path / "copy").parent
    third = library.update(second, labels={"cross/000.png": "stripes"}, remove=["cross/001.png"])
    fourth = library.ingested(library.client.datasets.update(third.id, add=folder))
    assert labels(library.update(fourth, add=files)) == labels(fourth) == labels(third)


def test_the_same_request_again_undoes_nothing(library, first):
    request = {
        "add": {f"{n}.png": shape("cross", f"loose{n}") for n in range(3)},
        "table": "file,label\n0.png,cross\n1.png,cross\n2.png,cross",
    }
    fixed = library.update(library.update(first, **request), labels={"0.png": "circle"}, remove=["1.png"])
    assert labels(library.update(fixed, **request)) == labels(fixed)


def test_an_old_table_beside_the_folder_undoes_nothing_and_its_edited_row_counts(library, first, files):
    second = library.update(first, **FIXES)
    rows = labels(first) | {"cross/001.png": "stripes"}
    third = library.update(second, add=files, table="file,label\n" + "\n".join(map(",".join, rows.items())))
    assert labels(library.update(third, add=files)) == labels(third) == labels(second) | {"cross/001.png": "stripes"}


@pytest.mark.parametrize("names", [{"circle": "cross", "cross": "circle"}, {"circle": "disc", "cross": "circle"}])
def test_renamed_classes_stay_renamed_whether_or_not_the_folders_follow(library, first, files, names):
    second = library.update(library.update(first, **FIXES), rename_classes=names)
    assert labels(library.update(second, add=files | NEW)) == labels(second) | {"cross/new.png": "circle"}
    followed = {f"{names.get(name[:-8], name[:-8])}/{name[-7:]}": data for name, data in files.items()}
    assert labels(library.update(second, add=followed)) == labels(second)


@pytest.mark.parametrize("names", [{"disc": "ring"}, {"disc": "cross", "cross": "disc"}])
def test_an_old_download_or_a_part_of_the_folder_undoes_no_rename(library, first, files, tmp_path, names):
    second = library.update(first, rename_classes={"circle": "disc"}, **FIXES)
    table = library.client.datasets.download(second.id, tmp_path / "copy")
    third = library.update(second, rename_classes=names)
    assert labels(library.ingested(library.client.datasets.update(third.id, add=table.parent, branch=True))) == labels(
        third
    )
    part = {name: data for name, data in files.items() if name.startswith("circle/")}
    assert labels(library.update(third, add=part)) == labels(third)
    with pytest.raises(traindock.DatasetFailed, match="since been changed"):
        library.update(third, labels=table)


def test_a_class_folder_that_is_renamed_keeps_its_corrections(library, first, files):
    second = library.update(first, labels={"cross/000.png": "circle"}, remove=["cross/001.png"])
    third = library.update(second, add={name.replace("cross/", "plus/"): data for name, data in files.items()})
    assert (third.classes, third.changes.added, third.changes.relabelled) == (["circle", "plus", "stripes"], 0, 8)


def test_a_removed_copy_stays_out_while_its_twin_stays_in(library, files):
    files |= {"circle/copy.png": files["cross/000.png"]}
    second = library.update(library.upload(files), remove=["circle/copy.png"])
    assert labels(library.update(second, add=files)) == labels(second)


def test_with_several_labels_only_the_folders_that_a_file_joins_or_leaves_count(library):
    first = library.upload(TAGGED | BOTH, multi_label=True)
    second = library.update(first, labels={"blue/both.png": ["red"]})
    assert labels(library.update(second, add=TAGGED | BOTH)) == labels(second)
    third = library.update(second, add=TAGGED | BOTH | {"lime/both.png": BOTH["red/both.png"]})
    assert labels(third) == labels(second) | {"blue/both.png": "lime;red"}
    left = library.update(first, add=TAGGED | {"red/both.png": BOTH["red/both.png"]})
    assert labels(left)["blue/both.png"] == "red"
    only_red = {name: data for name, data in (TAGGED | BOTH).items() if name.startswith("red")}
    assert labels(library.update(first, add=only_red)) == labels(first)


def test_with_several_labels_an_edited_row_changes_only_the_labels_that_were_edited(library):
    given = spot_labels(24)
    second = library.update(library.upload(spot_files(given)), labels={"005.png": ["blue"]})
    files = spot_files(given)
    assert labels(library.update(second, add=files)) == labels(second)
    table = {
        name: data for name, data in spot_files(given | {"005.png": ["blue", "lime", "red"]}).items() if ".csv" in name
    }
    assert labels(library.update(second, add=files | table)) == labels(second) | {"005.png": "blue;lime"}


def test_known_images_may_all_be_kept_or_all_be_overwritten(library, first, files):
    second = library.update(first, **FIXES)
    assert labels(library.update(second, add=files, known_images="overwrite")) == labels(first)
    changed = moved(files, "cross/001.png", "circle/x.png")
    kept = library.update(second, add=changed | NEW, known_images="keep")
    assert labels(kept) == labels(second) | {"cross/new.png": "cross"}
    assert labels(library.update(kept, add=changed))["circle/x.png"] == "circle"
    removed = {"stripes/000.png": files["stripes/000.png"]}
    assert labels(library.update(second, add=removed, known_images="keep")) == labels(second)
    loose = {"add": {"a.png": files["cross/001.png"]}, "labels": {"a.png": "stripes"}}
    assert labels(library.update(second, **loose, known_images="keep")) == labels(second)
    assert labels(library.update(second, **loose))["cross/001.png"] == "stripes"


def test_a_version_with_no_record_keeps_its_corrections_and_starts_one(library, files):
    first = library.upload(with_table(files))
    second = without_record(
        library, library.update(first, labels={"cross_000.png": "circle"}, remove=["cross_001.png"])
    )
    third = library.update(second, add=with_table(files | NEW))
    assert labels(third) == labels(second) | {"cross_new.png": "cross"}
    fourth = library.update(third, add=with_table(files | NEW, **{"cross/002.png": "stripes"}))
    assert labels(fourth) == labels(third) | {"cross_002.png": "stripes"}


def test_a_version_with_no_record_follows_only_a_move_that_its_names_show(library, first, files):
    second = without_record(library, library.update(first, **FIXES))
    third = library.update(second, add=moved(files, "cross/001.png", "circle/x.png"))
    assert labels(third) == moved(labels(second), "cross/001.png", "circle/x.png") | {"circle/x.png": "circle"}
    tagged = library.update(library.upload(TAGGED | BOTH, multi_label=True), labels={"blue/both.png": ["blue"]})
    assert labels(library.update(without_record(library, tagged), add=TAGGED | BOTH)) == labels(tagged)


def test_the_record_grows_with_the_images_and_not_with_the_versions(library, first, files):
    def size(dataset):
        stored = library.backend.records.get(Dataset, dataset.id).contents.files
        return next(file.size for file in stored if file.name == GIVEN)

    again = [library.update(first, add=files)]
    for _ in range(3):
        again.append(library.update(again[-1], add=files))
    assert len(set(map(size, again))) == 1
    daily = [library.update(again[-1], add={"cross/day0.png": shape("cross", "day0")})]
    for day in range(1, 5):
        today = {f"cross/day{day}.png": shape("cross", f"day{day}")}
        daily.append(library.update(daily[-1], add=today, remove=[f"cross/day{day - 1}.png"]))
    assert size(daily[4]) - size(daily[1]) == 3 * 2 * 16  # each removed image's keys, of bytes and of pixels


def test_a_reviews_rows_that_were_not_edited_change_nothing_even_in_a_later_version(library, first):
    review = "file,label,suggestion,previous_label\n"
    review += "cross/000.png,cross,stripes,cross\nstripes/000.png,stripes,cross,stripes\n"
    second = library.update(first, **FIXES)
    edited = library.update(second, table=f"{review}cross/001.png,circle,stripes,cross\n")
    assert labels(edited) == labels(second) | {"cross/001.png": "circle"}
    assert labels(library.update(first, table="file,label,suggestion\ncross/000.png,cross,stripes")) == labels(first)


@pytest.mark.parametrize(
    ("names", "joins"),
    [({"cross": "circle", "circle": "cross"}, "circle"), ({"cross": "stripes"}, "stripes"), ({"cross": "x"}, "x")],
    ids=["swap", "merge", "rename"],
)
def test_with_no_record_a_new_photo_joins_the_class_that_its_folder_became(library, first, files, names, joins):
    version = without_record(library, library.update(first, rename_classes=names))
    wanted = labels(version) | {"cross/new.png": joins}
    for _ in range(2):
        version = library.update(version, add=files | NEW)
        assert labels(version) == wanted


def test_with_no_record_one_corrected_photo_does_not_rename_its_folder(library, first, files):
    version = without_record(library, library.update(first, labels={"cross/000.png": "circle"}))
    grown = library.update(version, add={"cross/000.png": files["cross/000.png"]} | NEW)
    assert labels(grown) == labels(version) | {"cross/new.png": "cross"}
