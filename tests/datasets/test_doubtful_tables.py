"""Tables whose meaning only their owner knows are asked about, and each answer is read as it says."""

import io

import pytest

from tests.datasets.made import FLAT, PETS, UNSPLIT, files, json_lines, read, refusal
from tests.datasets.test_exports import manifest, task
from tests.ingesting import ingest
from traindock_core.spreadsheets import write_workbook
from traindock_jobs.datasets import spreadsheet_damage


def dataset(header, cells, name="l.csv", delimiter=","):
    rows = [header, *(f"{at}.jpg{delimiter}{cell}" for at, cell in enumerate(cells))]
    return files(" ".join(f"{at}.jpg" for at in range(len(cells))), {name: " / ".join(rows)})


def answers(root, archive, image, option):
    """What an image gets with each value that is suggested for an option."""
    error = refusal(root, archive)
    return error, {
        one.options[option]: ingest(root, archive, **one.options).labels().get(image)
        for one in error.suggestions
        if option in one.options
    }


@pytest.mark.parametrize(("no", "unsure"), [("0.0", "-1.0"), ("", "-1"), ("0", "?"), ("", "NA")])
def test_an_uncertain_mark_is_asked_about(tmp_path, no, unsure):
    cells = [f"Male,1.0,{no}", "Female,,1.0", "Male,1.0,1.0"] * 3 + [f"Female,1.0,{unsure}"]
    error, found = answers(tmp_path, dataset("Path,Sex,Edema,Fracture", cells), "9.jpg", "uncertain")
    assert found == {"skip": None, "negative": ["Edema"], "positive": ["Edema", "Fracture"]}
    assert f"line 11 has {unsure!r} in the column 'Fracture', which means uncertain" in error.message


@pytest.mark.parametrize("several", [1, 3])
def test_a_few_cells_with_two_labels_do_not_make_negatives_of_blank_rows(tmp_path, several):
    archive = dataset("file,label", ["cat|dog"] * several + ["cat", "dog"] * 3 + [""] * 12)
    error, found = answers(tmp_path, archive, "18.jpg", "blank_rows")
    assert (error.code, found) == ("ambiguous_blank_rows", {"skip": None, "negative": []})


@pytest.mark.parametrize("word", ["nan", "NaN", "None", "<NA>", "NULL", "#N/A", "unlabeled"])
def test_what_programs_write_for_a_missing_label_is_asked_about(tmp_path, word):
    archive = dataset("file,label", ["cat", "dog", word] * 3)
    error, found = answers(tmp_path, archive, "2.jpg", "no_label")
    assert (found, f"line 4 has the label {word!r}" in error.message) == ({word: None, "blank": [word]}, True)


OPINIONS = {"a": ["cat", "dog", "cat"]} | {name: [label] * 3 for name, label in PETS.items() if name != "a"}
ANNOTATED = {
    "rows": {
        "l.csv": " / ".join(
            ["file,label,annotator", *(f"{n},{y},p{at}" for n, own in OPINIONS.items() for at, y in enumerate(own))]
        )
    },
    "columns": {
        "l.csv": " / ".join(["file,rater1,rater2,rater3", *(",".join([n, *own]) for n, own in OPINIONS.items())])
    },
    "rows with no name": {"l.csv": " / ".join(f"{n},{y}" for n, own in OPINIONS.items() for y in own)},
    "marks": {
        "l.csv": " / ".join(
            ["file,annotator,cat,dog"]
            + [f"{n},p{at},{y == 'cat'},{y == 'dog'}" for n, own in OPINIONS.items() for at, y in enumerate(own)]
        )
    },
    "files": {f"p{at}.csv": " / ".join(f"{n},{own[at]}" for n, own in OPINIONS.items()) for at in range(3)},
    "label studio": {
        "p.json": [
            task(f"{n}.jpg") | {"annotations": [task(n, y)["annotations"][0] for y in own]}
            for n, own in OPINIONS.items()
        ]
    },
    "ground truth": {
        "o.manifest": json_lines(manifest(n, **dict(zip("xyz", own, strict=True))) for n, own in OPINIONS.items())
    },
}


@pytest.mark.parametrize("form", ANNOTATED)
def test_annotators_who_disagree_are_never_united_unasked(tmp_path, form):
    archive = files(FLAT, ANNOTATED[form])
    assert refusal(tmp_path, archive, multi_label=True).code == "annotators_disagree"
    _, found = answers(tmp_path, archive, "img/a.jpg", "annotators")
    assert found == {"majority": ["cat"], "skip": None, "union": ["cat", "dog"]}


def test_a_tie_has_no_majority(tmp_path):
    archive = dataset("file,rater1,rater2", ["cat,cat", "dog,dog"] * 2 + ["cat,dog"])
    found = ingest(tmp_path, archive, annotators="majority")
    assert (found.contents.images, found.warnings) == (4, {"annotators_disagree": 1})


@pytest.mark.parametrize(
    "cell", ["0.2 0.8", "-1 3 7", '"[{""x"": 1, ""rectanglelabels"": [""cat""]}]"', '"{""a"": 1}"']
)
def test_a_row_of_numbers_or_json_is_no_class(tmp_path, cell):
    error = refusal(tmp_path, dataset("file,label", [cell, "cat"] * 3), label_column="label")
    assert "line 2 has the label" in error.message


def test_a_taxonomy_names_each_class_by_its_path(tmp_path):
    cells = [f'"[{{""taxonomy"": [[""defect"", ""{one}""]]}}]"' for one in ("rust", "dent")]
    assert ingest(tmp_path, dataset("image,taxonomy", cells * 2)).contents.classes == ("defect/dent", "defect/rust")


def test_truth_values_in_an_unknown_language_are_named_and_never_suggested_as_classes(tmp_path):
    error = refusal(tmp_path, dataset("file,rust,dent", ["BENAR,SALAH", "SALAH,BENAR", "BENAR,BENAR"] * 3))
    assert ("'BENAR' and 'SALAH'" in error.message, getattr(error, "suggestions", ())) == (True, ())


def test_decimal_commas_are_not_taken_for_several_labels_unasked(tmp_path):
    grades = ("0,5", "1,0", "1,5", "2,0", "2,5")
    error = refusal(tmp_path, dataset("file;label", grades * 3, delimiter=";"))
    assert grades in [one.classes for one in error.suggestions]


def test_an_empty_column_of_labels_is_named(tmp_path):
    assert "The column 'label' of l.csv is empty" in refusal(tmp_path, dataset("file,label", [""] * 4)).message


def test_a_workbook_is_a_label_file_and_its_lock_file_is_not(tmp_path):
    write_workbook(book := io.BytesIO(), [("file", "label"), *PETS.items()])
    found = ingest(tmp_path, files(FLAT, {"l.xlsx": book.getvalue(), "~$l.xlsx": b"PK\x03\x04"}))
    assert (read(found), found.warnings) == (UNSPLIT, {})
    error = refusal(tmp_path, files(FLAT, {"l.xlsx": book.getvalue(), "old.xlsx": book.getvalue()[:-50]}))
    assert [one.options for one in error.suggestions] == [{"exclude": "/old.xlsx"}]


def test_the_options_that_were_detected_are_stored(tmp_path):
    archive = dataset(
        "id,tags,patient", [f"{tags},p{at // 2}" for at, tags in enumerate(["0", "1", "0 1", "2", "0 2", "1 2"] * 3)]
    )
    assert ingest(tmp_path, archive | files(texts={"classes.txt": "cat / dog / fox"})).contents.read_with == {
        "layout": "csv",
        "labels": "l.csv",
        "file_column": "id",
        "label_column": "tags",
        "label_separator": "space",
        "multi_label": True,
        "class_names": "classes.txt",
        "group_column": "patient",
    }


def test_the_union_of_annotators_means_several_labels(tmp_path):
    archive = files(FLAT, ANNOTATED["rows"])
    found = ingest(tmp_path, archive, annotators="union")
    assert (found.contents.images, found.labels()["img/a.jpg"]) == (6, ["cat", "dog"])
    assert refusal(tmp_path, archive, annotators="union", multi_label=False).code == "multi_label"


@pytest.mark.parametrize("form", ["{} {}", '"[{},{}]"', "{}|{}"])
def test_minus_one_in_a_row_of_marks_is_uncertain(tmp_path, form):
    cells = [form.format(*marks) for marks in [(1, 0), (0, 1), (1, 1), (1, -1)] * 3]
    assert refusal(tmp_path, dataset("file,label", cells)).code == "uncertain_labels"


def test_minus_one_in_a_first_column_of_presence_is_uncertain(tmp_path):
    said = {"cat": [1, 1, 1, 0, 0, -1], "dog": [0, 0, 0, 1, 1, 1]}
    rows = [f"{marks[at]},{name}.jpg,{label}" for label, marks in said.items() for at, name in enumerate(PETS)]
    archive = files(FLAT, {"l.csv": " / ".join(["present,file,label", *rows])})
    assert refusal(tmp_path, archive).code == "uncertain_labels"


def test_numbered_classes_from_paths_do_not_take_the_names_of_other_folders(tmp_path):
    archive = files("0/monday/a.jpg 0/monday/b.jpg 1/friday/c.jpg 1/friday/d.jpg")
    assert ingest(tmp_path, archive).contents.classes == ("0", "1")


@pytest.mark.parametrize("heading", ["Light rust dent crack", "Light rust deep dent crack", "rust dent"])
def test_a_line_of_names_must_fit_the_marks_below_it(tmp_path, heading):
    cells = ["1 0 0", "0 1 1", "1 1 0"] * 3
    assert f"line 1 ({heading})" in refusal(tmp_path, dataset(heading, cells, "l.txt", " ")).message
    for fitting in ("rust dent crack", "# rust dent crack", "file rust dent crack"):
        assert ingest(tmp_path, dataset(fitting, cells, "l.txt", " ")).labels()["0.jpg"] == ["rust"]
    named = dataset(heading, cells, "l.txt", " ") | files(texts={"classes.txt": "light rust / dent / crack"})
    assert ingest(tmp_path, named).labels()["0.jpg"] == ["light rust"]


def test_numbers_that_tell_names_apart_stay_in_them(tmp_path):
    archive = dataset("file,label", "012" * 3) | files(texts={"classes.txt": "2 stars / 0 stars / 1 star"})
    assert [ingest(tmp_path, archive).labels()[f"{at}.jpg"] for at in (0, 1)] == [["0 stars"], ["1 star"]]


@pytest.mark.parametrize("options", [{}, {"multi_label": True}])
def test_two_files_that_spell_the_classes_differently_are_refused(tmp_path, options):
    archive = dataset("file,label", ["000", "001"] * 3) | dataset("file,label", ["0", "1"] * 3, "copy.csv")
    assert "Spell them alike" in refusal(tmp_path, archive, **options).message


@pytest.mark.parametrize(
    ("header", "cells", "words"),
    [
        ("file,rust,dent,rust", ["1,0,0", "0,1,0", "0,0,1"], "several columns called 'rust'"),
        ("file,bow,target,arrow", ["1,1,0", "0,1,1", "1,0,1"], "several could be the `label_column`"),
        ("file,label", ["cat", "dog", '"cat\nfox"'], "more than one label (cat, fox)"),
        ("file,label", ["cat", "dog", "1月2日"], "what it takes for a date"),
        ("file,label", ["cat", "dog", "x" * 1001], "over 1,000 characters"),
    ],
    ids=range(5),
)
def test_a_table_that_would_lose_or_invent_a_class_is_refused(tmp_path, header, cells, words):
    assert words in refusal(tmp_path, dataset(header, cells * 3)).message


def test_no_choice_of_columns_is_suggested_around_a_stray_mark(tmp_path):
    error = refusal(tmp_path, dataset("file,rust,dent,crack", ["1,0,1", "0,1,0", "0.5,1,1"] * 3))
    assert ("line 4 has '0.5'" in error.message, getattr(error, "suggestions", ())) == (True, ())


def test_a_test_table_that_has_been_through_a_spreadsheet_is_refused(tmp_path):
    tables = {"train.csv": "a,1.1 / b,1.10 / d,1.1 / e,1.10", "test.csv": "c,1.1 / f,1.1"}
    assert refusal(tmp_path, files(FLAT, tables)).code == "spreadsheet_damage"


def test_a_date_is_refused_if_another_table_has_a_name_that_is_read_as_one(tmp_path):
    tables = {"train.csv": "a,1-2 / b,cat / d,1-2 / e,cat", "test.csv": "c,1/2/2026 / f,cat"}
    assert "a name like '1-2'" in refusal(tmp_path, files(FLAT, tables)).message


def test_the_search_for_damage_grows_only_in_step_with_the_tables(tmp_path, monkeypatch):
    count, parsed, parse = 40, [], spreadsheet_damage._values
    monkeypatch.setattr(spreadsheet_damage, "_values", lambda text: parsed.append(text) or parse(text))
    tables = {f"part{n}.csv": f"file,label / a{n}.jpg,{n} / b{n}.jpg,{n} / c{n}.jpg,cat" for n in range(count)}
    photos = " ".join(f"{letter}{n}.jpg" for n in range(count) for letter in "abc")
    assert len(ingest(tmp_path, files(photos, tables)).contents.classes) == count + 1
    assert count < len(parsed) < 15 * count
