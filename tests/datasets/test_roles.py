"""Every file has a role, and what is no photo, class or label is not taken for one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.pictures import shape
from tests.datasets.made import (
    FLAT,
    IN_CLASSES,
    PETS,
    SPLIT,
    SPLIT_OF,
    UNSPLIT,
    assert_reads_again,
    files,
    json_lines,
    mask,
    read,
    refusal,
)
from tests.ingesting import ingest
from traindock_core.errors import Invalid

TABLE = " / ".join(f"{name},{label}" for name, label in PETS.items())
BOX = "<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>20</xmax><ymax>20</ymax></bndbox>"


def each(form):
    return " ".join(form.format(name=name, label=label) for name, label in PETS.items())


def rows(form):
    lines = (
        form.format(name=name, label=label, split=SPLIT_OF[name], n=n)
        for n, (name, label) in enumerate(PETS.items(), 1)
    )
    return " / ".join(lines)


@pytest.mark.parametrize(
    "form",
    ["{label}/{name}_mask.png", "{label}/{name}-seg.png", "{label}/masks/{name}.png", "masks/{label}/{name}.png"],
)
def test_masks_are_set_aside_from_class_folders(tmp_path, form):
    found = ingest(tmp_path, files(IN_CLASSES, masks=each(form)), strict=True)
    assert (read(found), found.warnings) == (UNSPLIT, {"mask": 6})


@pytest.mark.parametrize("table", [TABLE, rows("img/{name}.jpg,{label},trimaps/{name}.png")])
def test_a_table_never_means_the_masks_beside_it(tmp_path, table):
    texts = {"notes/l.csv": "file,label,mask / " + table if "trimaps" in table else table}
    assert sorted(ingest(tmp_path, files(FLAT, texts, each("notes/trimaps/{name}.png"))).rows()) == FLAT.split()


@pytest.mark.parametrize(
    "form",
    [
        "{label}/{name}.png",
        "{label}/{name}_lesion.png",
        "outlines/{name}.png",
        "{label}/mask_9{name}.png",
        "{label}_GT/{name}.png",
    ],
)
def test_masks_that_are_not_named_so_are_known_by_their_photos(tmp_path, form):
    assert sorted(ingest(tmp_path, files(IN_CLASSES, masks=each(form))).rows()) == IN_CLASSES.split()


@pytest.mark.parametrize("names", ["shipping_label/x.png shipping_label/y.png", "gt/0.png gt/1.png"])
def test_a_class_of_black_and_white_pictures_is_a_class(tmp_path, names):
    found = ingest(tmp_path, files("box/0.jpg box/1.jpg bag/0.jpg bag/1.jpg", masks=names))
    assert (len(found.contents.classes), "mask" in found.warnings) == (3, False)


@pytest.mark.parametrize(
    "texts",
    [
        {"l.csv": "file,label,test / a,cat,0 / b,cat,0 / c,cat,1 / d,dog,0 / e,dog,0 / f,dog,1"},
        {"l.csv": "file,label,holdout / a,cat,no / b,cat,no / c,cat,yes / d,dog,no / e,dog,no / f,dog,yes"},
        {"l.csv": "a,cat / b,cat / d,dog / e,dog", "solution.csv": "c,cat / f,dog"},
        {"l.csv": TABLE, "holdout.txt": "c / f"},
    ],
    ids=range(4),
)
def test_held_out_images_are_the_test_split_by_any_name(tmp_path, texts):
    assert ingest(tmp_path, files(FLAT, texts)).names("test") == ["img/c.jpg", "img/f.jpg"]


def test_splits_in_the_images_names_are_asked_about(tmp_path):
    names = " ".join(f"{label}/{start}.jpg" for label in ("cat", "dog") for start in ("train_1", "train_2", "test_1"))
    assert refusal(tmp_path, files(names)).suggestions[0].splits == {"train": 4, "test": 2}


def test_captions_may_stay_beside_class_folders(tmp_path):
    captions = json_lines({"file_name": path, "text": f"a photo of {path}"} for path in IN_CLASSES.split())
    assert read(ingest(tmp_path, files(IN_CLASSES, {"metadata.jsonl": captions}))) == UNSPLIT


def test_masks_can_be_kept(tmp_path):
    assert (
        ingest(tmp_path, files(IN_CLASSES, masks=each("{label}/{name}_mask.png")), exclude="!*").contents.images == 12
    )


def test_masks_saved_as_jpeg_are_masks(tmp_path):
    masks = {name: mask(name, "JPEG") for name in each("gt/{name}.jpg").split()}
    assert read(ingest(tmp_path, files(IN_CLASSES) | masks)) == UNSPLIT


def test_a_stated_extension_is_honoured_and_a_missing_one_is_not_guessed(tmp_path):
    pictures = f"{FLAT} {each('xml/{name}.png')}"
    form = "<annotation><filename>{}.jpg</filename><object><name>{}</name>{}</object></annotation>"
    voc = {f"xml/{name}.xml": form.format(name, label, BOX) for name, label in PETS.items()}
    assert {name.partition("#")[0] for name in ingest(tmp_path, files(pictures, voc)).rows()} == set(FLAT.split())
    assert refusal(tmp_path, files(pictures, {"xml/l.csv": TABLE})).code == "ambiguous_file"


@pytest.mark.parametrize("classes", [("mask", "no_mask"), ("masks", "gloves"), ("Ford_GT", "Ford_Ka")])
def test_photos_of_masks_are_photos(tmp_path, classes):
    names = " ".join(f"{label}/{n}{'_mask' * (label == 'mask')}.jpg" for label in classes for n in range(3))
    found = ingest(tmp_path, files(names))
    assert (set(found.contents.classes), found.warnings) == (set(classes), {})


def test_drawings_of_masks_are_a_class(tmp_path):
    drawings = {f"{label}/{n}.png": shape("cross", (label, n)) for label in ("hat", "mask", "sock") for n in range(3)}
    assert ingest(tmp_path, drawings).contents.classes == ("hat", "mask", "sock")


@pytest.mark.parametrize("folder", ["no_label", "Unlabelled", "_unlabeled"])
def test_a_folder_of_unlabelled_images_is_no_class_unless_it_is_kept(tmp_path, folder):
    archive = files(f"{IN_CLASSES} {folder}/x.jpg {folder}/y.jpg")
    assert read(ingest(tmp_path, archive)) == UNSPLIT
    assert folder in ingest(tmp_path, archive, exclude=f"!{folder}").contents.classes


@pytest.mark.parametrize("folder", ["test", "Test1", "val", "to_predict", "docs", "all_images", "assets"])
def test_a_folder_that_is_seldom_a_class_is_asked_about(tmp_path, folder):
    error = refusal(tmp_path, files(f"{IN_CLASSES} {folder}/x.jpg {folder}/y.jpg"))
    assert f"{folder}/" in error.message
    assert [one.class_count for one in error.suggestions] == [2, 3]


def test_a_folder_of_documents_beside_the_folder_of_classes_is_no_class(tmp_path):
    error = refusal(tmp_path, files(each("data/{label}/{name}.jpg") + " docs/x.jpg docs/y.jpg"))
    assert (error.suggestions[0].options, error.suggestions[0].classes) == ({"exclude": "/docs"}, ("cat", "dog"))


@pytest.mark.parametrize("folder", ["all", "everything"])
def test_a_folder_with_a_copy_of_every_image_is_no_class(tmp_path, folder):
    archive = files(IN_CLASSES)
    archive |= {f"{folder}/copy{at}.jpg": data for at, data in enumerate(archive.values())}
    found = ingest(tmp_path, archive)
    assert (read(found), found.warnings) == (UNSPLIT, {"copy_of_dataset": 6})
    assert_reads_again(tmp_path, archive, found)


def test_a_copy_inside_is_set_aside_and_one_that_differs_is_asked_about(tmp_path):
    outer = {f"pets/{name}": data for name, data in files(IN_CLASSES).items()}
    found = ingest(tmp_path, outer | {f"pets/{name}": data for name, data in outer.items()})
    assert (sorted(found.rows()), found.warnings) == (sorted(outer), {"copy_of_dataset": 6})
    error = refusal(tmp_path, outer | files(each("pets/small/{label}/{name}.jpg")))
    assert (error.suggestions[0].options, error.suggestions[0].classes) == ({"exclude": "/pets/small"}, ("cat", "dog"))


def test_class_folders_may_hold_copies_of_the_unsorted_photos(tmp_path):
    archive = files(IN_CLASSES)
    assert read(ingest(tmp_path, archive | {name[4:]: data for name, data in archive.items()})) == UNSPLIT


BY_SPLIT = {split: [f"{name}.jpg" for name in PETS if SPLIT_OF[name] == split] for split in SPLIT_OF.values()}
SPLIT_FILES = {
    "table": {"splits.csv": "file,split / " + rows("{name}.jpg,{split}")},
    "table with no header": {"parts.csv": rows("{name}.jpg,{split}")},
    "list": {"parts.txt": rows("{name}.jpg {split}")},
    "json by split": {"splits.json": BY_SPLIT},
    "json by file": {"splits.json": {f"{name}.jpg": split for name, split in SPLIT_OF.items()}},
    "one-column tables": {f"{split}.csv": "file / " + " / ".join(names) for split, names in BY_SPLIT.items()},
    "ids": {"images.txt": rows("{n} {name}.jpg"), "split.txt": rows("{n} {split}")},
}


@pytest.mark.parametrize(
    "labels", [(IN_CLASSES, {}), (FLAT, {"l.csv": TABLE}), (each("{label}_{name}/{name}.jpg"), {})]
)
@pytest.mark.parametrize("case", SPLIT_FILES)
def test_a_file_of_splits_is_read_whatever_gives_the_labels(tmp_path, case, labels):
    pattern = {"label_pattern": "{label}_*/*"} if "_" in labels[0] else {}
    assert read(ingest(tmp_path, files(labels[0], labels[1] | SPLIT_FILES[case]), **pattern)) == SPLIT


def test_cubs_flags_are_splits(tmp_path):
    texts = {"images.txt": rows("{n} {label}/{name}.jpg"), "train_test_split.txt": "1 1 / 2 1 / 3 0 / 4 1 / 5 1 / 6 0"}
    assert ingest(tmp_path, files(IN_CLASSES, texts)).names("test") == ["cat/c.jpg", "dog/f.jpg"]


@pytest.mark.parametrize(
    "texts",
    [
        {"splits.yaml": "train: [a.jpg, b.jpg, d.jpg, e.jpg] / test: [c.jpg, f.jpg]"},
        {"list_eval_partition.txt": "a.jpg 0 / b.jpg 1 / c.jpg 2 / d.jpg 0 / e.jpg 1 / f.jpg 2"},
        {"train_list.mat": b"MATLAB 5.0\0"},
        {"meta.xml": "<all>" + each('<i file="{name}.jpg"/>') + "</all>"},
        {"more.json": {f"{name}.jpg": "xy"[at % 2] for at, name in enumerate(PETS)}},
    ],
    ids=lambda texts: next(iter(texts)),
)
def test_a_file_that_may_hold_labels_or_splits_is_never_passed_over(tmp_path, texts):
    error, (name,) = refusal(tmp_path, files(IN_CLASSES, texts)), texts
    assert (error.code, name in error.message) == ("unread_label_file", True)
    assert ("cat", "dog") in [one.classes for one in error.suggestions]


def test_an_image_listed_for_two_splits_is_kept_out_of_training(tmp_path):
    found = ingest(tmp_path, files(FLAT, {"train.csv": TABLE, "test.csv": "c,cat / f,dog"}))
    assert (found.names("test"), found.contents.images) == (["img/c.jpg", "img/f.jpg"], 6)
    assert found.warnings == {"listed_in_two_splits": 2}


def test_the_folds_of_a_cross_validation_are_offered_one_by_one(tmp_path):
    texts = {"l.csv": TABLE}
    for fold, held in enumerate(("ad", "be", "cf"), 1):
        texts[f"train{fold}.txt"] = " / ".join(name for name in PETS if name not in held)
        texts[f"test{fold}.txt"] = " / ".join(held)
    error = refusal(tmp_path, files(FLAT, texts))
    tests = [ingest(tmp_path, files(FLAT, texts), **one.options).names("test") for one in error.suggestions]
    assert (error.code, sorted(names[0] for names in tests)) == ("ambiguous_splits", FLAT.split()[:3])


def test_a_table_of_no_split_is_not_trained_on_beside_a_training_table(tmp_path):
    archive = files(FLAT, {"train.csv": "a,cat / b,cat / d,dog / e,dog", "extra.csv": "c,cat / f,dog"})
    assert ingest(tmp_path, archive).warnings == {"outside_splits": 2}
    assert read(ingest(tmp_path, archive, labels="train.csv,extra.csv")) == UNSPLIT


def test_a_validation_table_leaves_the_rest_of_the_class_folders_for_training(tmp_path):
    found = ingest(tmp_path, files(IN_CLASSES, {"val.csv": "b.jpg,cat / e.jpg,dog"}))
    assert (found.names("validation"), found.contents.splits["train"]) == (["cat/b.jpg", "dog/e.jpg"], 4)


@pytest.mark.parametrize(
    "names",
    [
        {"classes.txt": "cat / dog"},
        {"label_map.json": {"0": "cat", "1": "dog"}},
        {"class_indices.json": {"cat": 0, "dog": 1}},
        {"imagenet_class_index.json": {"0": ["n01", "cat"], "1": ["n02", "dog"]}},
        {"labels.txt": "__ignore__ / cat / dog"},
        {"README.md": "--- / dataset_info: {features: [{dtype: {class_label: {names: {'0': cat, '1': dog}}}}]} / ---"},
        {"data.yaml": "nc: 2 / names: [cat, dog]"},
        {"signnames.csv": "ClassId,SignName / 0,cat / 1,dog"},
    ],
    ids=lambda names: next(iter(names)),
)
@pytest.mark.parametrize("in_folders", [True, False])
def test_numbered_classes_take_their_names(tmp_path, names, in_folders):
    numbered = IN_CLASSES.replace("cat", "00").replace("dog", "01")
    table = {"t.csv": TABLE.replace("cat", "0").replace("dog", "1")}
    assert read(ingest(tmp_path, files(numbered, names) if in_folders else files(FLAT, names | table))) == UNSPLIT


def test_folders_that_a_names_file_lists_are_named_already(tmp_path):
    archive = files(IN_CLASSES.replace("cat", "10").replace("dog", "20"), {"classes.txt": "10 / 20"})
    assert ingest(tmp_path, archive).contents.classes == ("10", "20")


def test_a_refusal_shows_a_working_layout_and_the_nearest_file(tmp_path):
    message = refusal(tmp_path, files("img/shot_1.jpg img/x.jpg", {"l.csv": "file,label / shot-01.jpg,cat"})).message
    assert "'shot-01.jpg', as l.csv has it. The nearest file is img/shot_1.jpg" in message
    assert "cat/1.jpg and dog/2.jpg" in message


def test_the_report_says_how_each_file_was_read(tmp_path):
    texts = {"l.csv": "id,breed / " + TABLE, "README.md": "Pets.", "old.zip": b"PK"}
    found = ingest(tmp_path, files(f"{FLAT} img/z.jpg", texts, "masks/a.png") | {"img/b.jpg": b"damaged"})
    assert [tuple(one.values()) for one in found.report["roles"]] == [
        ("images", "img/", 5, "train, labelled by the label files"),
        ("labels", "l.csv", 1, "the label in column 'breed'"),
        ("set_aside", "README.md", 1, "documents, code and other text"),
        ("set_aside", "img/b.jpg", 1, "unreadable, or with no usable box"),
        ("set_aside", "img/z.jpg", 1, "no label"),
        ("set_aside", "masks/a.png", 1, "segmentation masks"),
        ("set_aside", "old.zip", 1, "archives, which are not opened"),
    ]


NAMES = [f"{label}/{label[0]}{n}x" for label in ("cat", "dog", "fox") for n in range(4)]
HELD_OUT = NAMES[3::4]
KNOWN = {
    "folders": ({name: f"{name}.jpg" for name in NAMES}, {}),
    "split folders": ({name: f"{'test' if name in HELD_OUT else 'train'}/{name}.jpg" for name in NAMES}, {}),
    "table": (
        {name: f"img/{name[4:]}.jpg" for name in NAMES},
        {"labels.csv": "id,label / " + " / ".join(f"{name[4:]},{name[:3]}" for name in NAMES)},
    ),
    "lists": (
        {name: f"img/{name[4:]}.jpg" for name in NAMES},
        {
            "train.txt": " / ".join(f"{name[4:]}.jpg {name[:3]}" for name in NAMES if name not in HELD_OUT),
            "test.txt": " / ".join(f"{name[4:]}.jpg {name[:3]}" for name in HELD_OUT),
        },
    ),
}
STRAY_COLUMNS = {
    "width,height": lambda at: f"{20 + at % 3},24",
    "photographer": lambda at: "AB"[at % 2],
    "label": lambda at: ("sharp", "blurred", "dark")[at % 3],
    "md5": lambda at: f"{at * 7919:08x}",
    "checked": lambda at: "yes",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("roles")


@given(
    known=st.sampled_from(list(KNOWN)),
    wrappers=st.lists(st.sampled_from(["export", "data", "My Photos", "test", "labels"]), max_size=2),
    masks=st.sampled_from(["", "{folder}/{stem}_mask.png", "masks/{stem}.png", "annotations/trimaps/{stem}.png"]),
    strays=st.dictionaries(
        st.sampled_from(["notes.csv", "meta/info.tsv", "review.txt", "sizes.jsonl", "extra.json"]),
        st.tuples(st.sampled_from(list(STRAY_COLUMNS)), st.sets(st.integers(0, len(NAMES) - 1), min_size=1)),
        max_size=2,
    ),
)
def test_masks_stray_tables_and_wrappers_give_the_same_dataset_or_a_refusal(root, known, wrappers, masks, strays):
    paths, texts = KNOWN[known]
    archive = files(" ".join(paths.values()), texts)
    clean = ingest(root, archive).contents.content_hash
    for name, path in paths.items() if masks else ():
        archive[masks.format(folder=path.rpartition("/")[0], stem=name[4:])] = mask(name)
    for name, (header, chosen) in strays.items():
        table = [["file", *header.split(",")]]
        table += [[f"{NAMES[at][4:]}.jpg", *STRAY_COLUMNS[header](at).split(",")] for at in sorted(chosen)]
        records = [dict(zip(table[0], row, strict=True)) for row in table[1:]]
        delimiter = {"csv": ",", "tsv": "\t", "txt": " "}.get(name[-3:])
        archive |= files(texts={name: " / ".join(map(delimiter.join, table)) if delimiter else records})
    archive = {"/".join([*wrappers, name]): data for name, data in archive.items()}
    try:
        contents = ingest(root, archive).contents
    except Invalid:
        assert strays, "only a table gives another reading"
    else:
        assert (contents.content_hash, sum(role.files for role in contents.roles)) == (clean, len(archive))
