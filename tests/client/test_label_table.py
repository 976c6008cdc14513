"""The table of `traindock inboxes next`, as people and spreadsheets give it back."""

import csv
from types import SimpleNamespace

import pytest

from traindock import UsageError
from traindock.cli.label_table import labels_in_cell, read_table, write_table
from traindock_core.spreadsheets import is_fragile

CLASSES = ["cat", "dog", "café", "007", "1.10", "2.5", "2.50", "1-2", "a;b", "1", "2"]
TABLE = 'number,file,label,id\r\n1,été.jpg,cat,aa\r\n2,b.jpg,"cat;dog",bb\r\n3,c.jpg,,cc\r\n'


def read(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    rows = read_table(tmp_path / "t.csv")
    return {row.id: labels_in_cell(row.label, CLASSES, row.place) for row in rows if row.label}


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("cp1252"),
        TABLE.replace(",", ";").encode(),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("\r\n", "\r").replace("label", " Label ").encode(),
        f"sep=,\nMy photos\n{TABLE},,,\n\n".encode(),
    ],
)
def test_a_saved_table_gives_the_same_labels(tmp_path, content):
    assert read(tmp_path, content) == {"aa": ["cat"], "bb": ["cat", "dog"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE.replace("cat,", "café,").encode("cp1252"), "line 2 is not UTF-8"),
        (TABLE.replace('"cat;dog"', "cat,dog").encode(), "line 3 has more cells"),
        (TABLE.replace('dog"', "dog").encode(), "not valid CSV"),
        (TABLE.replace("label", "class").encode(), "no header"),
        (b"number,file,label,id;\n1,a.jpg,,aa;dog\n", "as one column"),
        (b"PK\x03\x04", "is a workbook"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("cell", "labels"),
    [("7", ["007"]), ("1,1", ["1.10"]), ("[“2.5”]", ["2.5"]), ("a;b", ["a;b"]), ("1;2", ["1", "2"]), ("NG3", ["NG3"])],
)
def test_a_spreadsheets_change_is_undone_where_that_is_certain(cell, labels):
    assert labels_in_cell(cell, CLASSES, "here") == labels


@pytest.mark.parametrize("cell", ["2.5", "8", "2-Jan", "01/02/2026", "2.01234E+12", "#NAME?", "=D2", "??", "[7]", ";"])
def test_a_cell_in_doubt_is_refused(cell):
    with pytest.raises(UsageError, match=r"^here.*a list"):
        labels_in_cell(cell, CLASSES, "here")


def test_a_written_table_has_no_label_and_nothing_that_a_spreadsheet_would_change(tmp_path):
    suggestions = [["cat", "dog"], ["2.5"], ["1-2"], ["MAR1"], ["=1+1"], ["a;b"], ["(skip)"], []]
    common = {"name": "=cmd.jpg", "probability": 0.5, "reason": "unsure", "id": "aa", "fits_no_class": False}
    write_table([SimpleNamespace(suggested_labels=one, **common) for one in suggestions], path := tmp_path / "t.csv")
    rows = read_table(path)
    assert {(row.file, row.label) for row in rows} == {("=cmd.jpg", "")}
    assert [labels_in_cell(row.suggestion, CLASSES, row.place) for row in rows] == suggestions
    cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in (row[1], row[3])]
    assert [cell for cell in cells if is_fragile(cell) or cell.startswith("=")] == []
