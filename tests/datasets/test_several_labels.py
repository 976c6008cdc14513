"""Datasets in which an image has several labels, or none."""

import json

import pytest

from harness.pictures import spot_files, spot_labels
from tests.datasets.made import assert_reads_again, files, json_lines, photo, refusal
from tests.datasets.test_exports import cvat, manifest, task
from tests.ingesting import ingest

CLASSES = ("cat", "dog", "fox")
LABELS = {name.replace(".png", ".jpg"): labels for name, labels in spot_labels(16, colours=CLASSES).items()}
ITEMS = LABELS.items()
PHOTOS = " ".join(f"img/{name}" for name in LABELS)
EXPECTED = {f"img/{name}": labels for name, labels in ITEMS}


def table(cell, header="file,labels"):
    return {"l.csv": " / ".join([header, *(f"{name},{cell(labels)}" for name, labels in ITEMS)])}


def flags(labels, divider):
    return divider.join(str(int(one in labels)) for one in CLASSES)


def signs(name, labels):
    return f"{name} {flags(labels, '  ').replace(' 0', '-1').replace('0', '-1')}"


def worded(yes, no):
    return table(lambda labels: ",".join(yes if one in labels else no for one in CLASSES), "file,cat,dog,fox")


def verified(column):
    rows = (f"{name},human,{one},{int(one in labels)}" for name, labels in ITEMS for one in CLASSES)
    return {"l.csv": " / ".join([f"ImageID,Source,LabelName,{column}", *rows])}


def ground_truth(name, labels):
    numbers = [CLASSES.index(one) for one in labels]
    return {"source-ref": f"s3://b/{name}", "job": numbers, "job-metadata": {"class-map": dict(enumerate(CLASSES))}}


def coco(**box):
    return {
        "images": [{"id": name, "file_name": name} for name in LABELS],
        "categories": [{"id": one, "name": one} for one in CLASSES],
        "annotations": [
            {"image_id": name, "category_id": one, **box} for name, labels in ITEMS for one in labels * (1 + bool(box))
        ],
    }


def voc(labels):
    box = "<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox>"
    return f"<annotation>{''.join(f'<object><name>{one}</name>{box}</object>' for one in labels * 2)}</annotation>"


PLAIN = {
    "semicolons": table(";".join),
    "semicolons, typed loosely": table(lambda labels: " ; ".join(reversed(labels)) + ";" * (len(labels) > 1)),
    "semicolons, among semicolons": {
        "l.csv": " / ".join(["file;labels", *(f'{name};"{";".join(one)}"' for name, one in ITEMS)])
    },
    "spaces": table(" ".join),
    "odd spaces": {"l.csv": table(" ".join)["l.csv"].replace("cat dog fox", "cat\xa0dog\u3000fox")},
    "wide semicolons": {"l.csv": table(";".join)["l.csv"].replace("cat;dog;", "cat\uff1bdog\uff1b")},
    "bars": table("|".join),
    "commas": table(lambda labels: f'"{", ".join(labels)}"'),
    "python": table(lambda labels: f'"{labels}"'),
    "tuples": table(lambda labels: f'"{tuple(labels)}"'),
    "sql": table(lambda labels: '"{' + ",".join(labels) + '}"'),
    "r": table(lambda labels: f'"c({repr(labels)[1:-1]})"' if labels else "character(0)"),
    "numpy 2": table(lambda labels: '"[' + ", ".join(f"np.str_({one!r})" for one in labels) + ']"'),
    "tensors": table(lambda labels: f'"tensor([{flags(labels, ", ")}])"') | {"classes.txt": "cat / dog / fox"},
    "numpy": table(lambda labels: str(labels).replace(",", "")),
    "one-hot": table(lambda labels: flags(labels, ","), "file,cat,dog,fox"),
    "yes and no": worded("Yes", "no"),
    "crosses": worded("x", ""),
    "plus and minus": worded("1", "-1"),
    "german excel": worded("WAHR", "FALSCH"),
    "turkish excel": worded("DOĞRU", "YANLIŞ"),
    "french": worded("oui", "non"),
    "decimal commas": worded('"1,00"', '"0,00"'),
    "scientific": worded("1.00E+00", "0.00E+00"),
    "celeba": {"l.txt": " / ".join(["16", "cat dog fox ", *(signs(*item) for item in ITEMS)])},
    "celeba, with a header for the file": {
        "l.txt": " / ".join(["image_id cat dog fox", *(signs(*one) for one in ITEMS)])
    },
    "list of signs": {"l.txt": " / ".join(signs(*item) for item in ITEMS), "classes.txt": "cat / dog / fox"},
    "cells of flags": table(lambda labels: f'"[{flags(labels, ", ")}]"') | {"classes.txt": "cat / dog / fox"},
    "label studio's taxonomy": table(
        lambda labels: (
            '"' + json.dumps([{"taxonomy": [[one] for one in labels]}] * bool(labels)).replace('"', '""') + '"'
        )
    ),
    "open images": verified("Confidence"),
    "repeated rows": {
        "l.csv": " / ".join(["file,label", *(f"{name},{one}" for name, labels in ITEMS for one in labels or [""])])
    },
    "list": {"l.txt": " / ".join(f"{name} {' '.join(labels)}" for name, labels in ITEMS)},
    "list of flags": {
        "l.txt": " / ".join(f"{name} {flags(labels, ' ')}" for name, labels in ITEMS),
        "classes.txt": "cat / dog / fox",
    },
    "hugging face": {"img/metadata.jsonl": json_lines({"file_name": name, "labels": labels} for name, labels in ITEMS)},
    "json": {"l.json": LABELS},
    "label studio": {"p.json": [task(name, *labels) for name, labels in ITEMS]},
    "label studio csv": table(
        lambda labels: (
            '"' + json.dumps({"choices": labels}).replace('"', '""') + '"' if len(labels) > 1 else "".join(labels)
        ),
        "image,choice",
    ),
    "ground truth": {"o.manifest": json_lines(ground_truth(*item) for item in ITEMS)},
    "rekognition": {
        "o.manifest": json_lines(
            manifest(name[:3], **{f"tag{at}": one for at, one in enumerate(labels)}) for name, labels in ITEMS
        )
    },
    "vertex csv": {"l.csv": " / ".join(",".join([f"gs://b/{name}", *labels]) for name, labels in ITEMS)},
    "vertex json": {
        "l.jsonl": json_lines(
            {"imageGcsUri": f"gs://b/{name}", "classificationAnnotations": [{"displayName": one} for one in labels]}
            for name, labels in ITEMS
        )
    },
    "cvat": {
        "annotations.xml": cvat(
            f'<image name="{name}">' + "".join(f'<tag label="{one}"/>' for one in labels) + "</image>"
            for name, labels in ITEMS
        )
    },
    "coco with no boxes": {"a.json": coco()},
}


@pytest.mark.parametrize("stated", [None, True])
@pytest.mark.parametrize("name", PLAIN)
def test_what_plainly_has_several_labels_needs_no_option(tmp_path, name, stated):
    found = ingest(tmp_path, files(PHOTOS, PLAIN[name]), multi_label=stated)
    assert (found.contents.multi_label, found.contents.classes, found.labels()) == (True, CLASSES, EXPECTED)
    assert found.warnings == {"negative_images": 2}
    assert sum(role.files for role in found.contents.roles) == len(LABELS) + len(PLAIN[name])
    assert_reads_again(tmp_path, files(PHOTOS, PLAIN[name]), found)


def test_every_form_gives_the_same_dataset(tmp_path):
    assert len({ingest(tmp_path, files(PHOTOS, texts)).contents.content_hash for texts in PLAIN.values()}) == 1


@pytest.mark.parametrize(
    "texts",
    [{"a.json": coco(bbox=[1, 1, 9, 9])}, {f"ann/{name[:3]}.xml": voc(labels) for name, labels in ITEMS}],
    ids=["coco", "voc"],
)
def test_boxes_are_crops_unless_they_are_asked_to_label_whole_images(tmp_path, texts):
    assert not ingest(tmp_path, files(PHOTOS, texts)).contents.multi_label
    whole = ingest(tmp_path, files(PHOTOS, texts), multi_label=True)
    assert (whole.labels(), whole.warnings) == (EXPECTED, {"negative_images": 2})
    assert whole.rows()["img/003.jpg"][2] == photo("img/003.jpg")


def test_copies_in_class_folders_are_one_image_only_when_asked(tmp_path):
    folders = {f"{one}/{name}": photo(name) for name, labels in ITEMS for one in labels or ["no_label"]}
    apart = ingest(tmp_path, folders)
    assert (apart.contents.multi_label, apart.contents.images, apart.warnings["under_two_labels"]) == (False, 24, 8)
    merged = ingest(tmp_path, folders, multi_label=True)
    assert {name.partition("/")[2]: labels for name, labels in merged.labels().items()} == LABELS
    assert [(role.role, role.files) for role in merged.contents.roles] == [("images", 26)]


def with_one(extra):
    """Twelve images with one label each, and more rows."""
    return {"l.csv": " / ".join(["file,label", *(f"{n:03}.jpg,{CLASSES[n % 2]}" for n in range(12)), extra])}


def two_questions(name, labels):
    kind, size = task(name, CLASSES[len(labels) % 2]), task(name, "small" if "fox" in labels else "large")
    kind["annotations"][0]["result"].append(size["annotations"][0]["result"][0] | {"from_name": "size"})
    return kind


def two_annotators(name, labels):
    first, second = task(name, "cat" if "cat" in labels else "dog"), task(name, "dog")
    return first | {"annotations": first["annotations"] + second["annotations"]}


@pytest.mark.parametrize(
    ("texts", "image", "labels"),
    [
        (with_one("012.jpg,cat dog"), "012", ["cat", "dog"]),
        (with_one("012.jpg,elk;fox"), "012", ["elk", "fox"]),
        (with_one("000.jpg,dog"), "000", ["cat", "dog"]),
        (
            {
                "l.csv": " / ".join(
                    ["file,label,annotator", *(f"{name},{one},{one[0]}" for name, labels in ITEMS for one in labels)]
                )
            },
            "003",
            ["cat", "dog"],
        ),
        ({"p.json": [two_questions(*item) for item in ITEMS]}, "003", ["cat", "large"]),
        ({"p.json": [two_annotators(*item) for item in ITEMS]}, "003", ["cat", "dog"]),
        (
            {"o.manifest": json_lines(manifest(f"{n:03}", first="cat", again=CLASSES[n % 2]) for n in range(9))},
            "003",
            ["cat", "dog"],
        ),
        (table(lambda labels: ",".join([*labels, "", "", ""][:3]), "file,label1,label2,label3"), "003", ["cat", "dog"]),
    ],
    ids=["a space", "a semicolon", "a second row", "raters", "questions", "annotators", "two jobs", "columns"],
)
def test_what_is_ambiguous_is_refused_with_multi_label_as_the_mend(tmp_path, texts, image, labels):
    error = refusal(tmp_path, files(PHOTOS, texts))
    options = next(one.options for one in error.suggestions if one.options.get("multi_label"))
    assert ingest(tmp_path, files(PHOTOS, texts), **options).labels()[f"img/{image}.jpg"] == labels


@pytest.mark.parametrize("options", [{"multi_label": False}, {"label_column": "labels"}, {"labels": "l.csv"}])
def test_cells_stay_whole_with_the_options_that_kept_them_so(tmp_path, options):
    found = ingest(tmp_path, files(PHOTOS, PLAIN["semicolons"]), **options)
    assert (found.contents.multi_label, found.labels()["img/003.jpg"]) == (False, ["cat;dog"])
    assert (found.warnings["compound_labels"], found.warnings["unlabelled"]) == (4, 2)


def test_lists_are_refused_where_one_label_is_asked_for(tmp_path):
    error = refusal(tmp_path, files(PHOTOS, PLAIN["python"]), multi_label=False)
    assert (error.code, "line 5 gives 003.jpg more than one label" in error.message) == ("multi_label", True)


@pytest.mark.parametrize("form", ["semicolons", "python", "repeated rows", "label studio csv"])
def test_names_with_spaces_stay_whole(tmp_path, form):
    text = PLAIN[form]["l.csv"].replace("cat", "sea lion").replace("dog", "sea turtle")
    assert ingest(tmp_path, files(PHOTOS, {"l.csv": text})).contents.classes == ("fox", "sea lion", "sea turtle")


def test_two_files_with_two_kinds_of_label_are_offered_alone_before_together(tmp_path):
    def listing(*labels):
        return " / ".join(f"{name} {labels[at % 2]}" for at, name in enumerate(LABELS))

    texts = {"kinds.txt": listing("cat", "dog"), "sizes.txt": listing("small", "large")}
    *alone, together = refusal(tmp_path, files(PHOTOS, texts)).suggestions
    assert ({one.classes for one in alone}, together.options) == (
        ({("cat", "dog"), ("large", "small")}, {"multi_label": True})
    )


@pytest.mark.parametrize("cell", ["n/a", "0.7"])
def test_an_odd_cell_does_not_turn_denied_labels_into_true_ones(tmp_path, cell):
    text = verified("Confidence")["l.csv"].replace("000.jpg,human,cat,0", f"000.jpg,human,cat,{cell}")
    assert f"l.csv line 2 has {cell!r} in the column 'Confidence'" in (
        refusal(tmp_path, files(PHOTOS, {"l.csv": text})).message
    )


def test_a_column_that_may_deny_its_rows_label_is_refused(tmp_path):
    error = refusal(tmp_path, files(PHOTOS, verified("checked")), multi_label=True)
    assert "'checked' says yes on some of an image's rows" in error.message


@pytest.mark.parametrize(
    ("cell", "warning"),
    [
        (lambda labels: ";".join(labels) or "none", "placeholder_label"),
        (lambda labels: ";".join([*labels, "photo"]), "label_on_every_image"),
        ("+".join, "one_label_each"),
    ],
)
def test_signs_of_a_misreading_get_a_warning(tmp_path, cell, warning):
    assert warning in ingest(tmp_path, files(PHOTOS, table(cell)), multi_label=True).warnings


def test_a_stray_cell_among_flags_is_named(tmp_path):
    text = PLAIN["one-hot"]["l.csv"].replace("003.jpg,1", "003.jpg,0.5")
    assert "'cat' would be a column of 0 and 1, but l.csv line 5 has '0.5'" in (
        refusal(tmp_path, files(PHOTOS, {"l.csv": text})).message
    )


def test_a_named_list_is_read_though_no_two_lines_are_alike(tmp_path):
    lines = " / ".join(f"{name} cat tag{at // 2} {'odd' * (at % 2)}" for at, name in enumerate(LABELS))
    found = ingest(tmp_path, files(PHOTOS, {"l.txt": lines}), multi_label=True, labels="l.txt")
    assert found.labels()["img/003.jpg"] == ["cat", "odd", "tag1"]


def test_an_image_that_nobody_has_labelled_is_no_negative(tmp_path):
    tasks = [task(name, *labels) for name, labels in ITEMS][:-1]
    tasks[1]["annotations"], tasks[2]["annotations"][0]["was_cancelled"] = [], True
    found = ingest(tmp_path, files(PHOTOS, {"p.json": tasks}))
    assert found.warnings == {"unlabelled": 3, "negative_images": 2}


def test_a_test_split_with_no_labels_is_not_one_of_negatives(tmp_path):
    found = ingest(tmp_path, spot_files(spot_labels(16, "train/") | {f"test/{n}.png": [] for n in range(3)}))
    assert ("test" in found.contents.splits, found.warnings["unlabelled"]) == (False, 3)


@pytest.mark.parametrize("seed", range(4))
def test_a_made_split_has_rare_labels_on_both_sides(tmp_path, seed):
    labels = spot_labels(80)
    for number, rare in enumerate(["gold"] * 2 + ["pink"] * 3 + ["teal"] * 3):
        labels[f"{8 * number + 7:03}.png"].append(rare)
    found = ingest(tmp_path, spot_files(labels), split_seed=seed)
    counts = {one["label"]: (one["train"], one["validation"]) for one in found.report["classes"]}
    assert [counts[rare] for rare in ("gold", "pink", "teal")] == [(1, 1), (2, 1), (2, 1)]
    assert 12 <= found.contents.splits["validation"] <= 20


def test_the_public_datasets(tmp_path, real_data):
    def folder(path):
        return {str(one.relative_to(path)): one.read_bytes() for one in path.rglob("*") if one.is_file()}

    scenes = ingest(tmp_path, folder(real_data / "suite/scenes"))
    assert (len(scenes.contents.classes), scenes.contents.splits["test"], scenes.contents.images) == (5, 250, 1000)
    cells = ingest(tmp_path, folder(real_data / "layouts/voc_bccd"), multi_label=True).contents
    assert (cells.classes, cells.images) == (("Platelets", "RBC", "WBC"), 364)
