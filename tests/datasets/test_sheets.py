import csv
import io
import zipfile
from datetime import date

import pytest
import xlsxwriter

from traindock_core.errors import Invalid, TooLarge
from traindock_core.settings import Settings
from traindock_jobs.datasets import workbooks
from traindock_jobs.datasets.findings import Findings
from traindock_jobs.datasets.sheets import read_sheet
from traindock_jobs.datasets.tree import Tree

TABLES = {
    "no header": [[f"images/a_{n}.jpg", "cat"] for n in range(4)],
    "titles": [["My labels"], ["Made in May"], ["file", "label"], ["a.jpg", "cat"], ["b.jpg", "dog"]],
    "ragged": [["TRAIN", f"gs://b/{n}.jpg", *["cat", "dog", "fox"][: n % 4]] for n in range(6)],
    "lists": [["file", "labels"], *([f"{n}.jpg", "cat;dog;fox"] for n in range(4))],
    "bars": [[f"{n}.jpg", "|".join(["cat", "dog", "fox"][: n % 3 + 1])] for n in range(6)],
    "decimal commas": [[f"{n}.jpg", "cat", f"0,{n}3"] for n in range(4)],
    "quotes": [["file", "label"], ["a.jpg", "green, pale"], ["shot 10:00.png", '5" nail'], ["'c.jpg", "Bob's"]],
    "odd cells": [["file", "label"], ["a.jpg", "dog\0s"], ["http://" + "a." * 10_000, "cat"]],
    "one column": [["a/1.jpg cat"], ["a/2.jpg dog"]],
}


@pytest.fixture
def read(tmp_path):
    with Tree(tmp_path / "spool", Settings(), Findings()) as tree:
        yield lambda raw: read_sheet("t", raw, tree).rows


def delimited(rows, delimiter, **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def workbook(hidden=(), **sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
            if name in hidden:
                sheet.hide()
    return file.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("name", TABLES)
def test_the_delimiter_is_found(read, name, delimiter):
    assert read(delimited(TABLES[name], delimiter).encode()) == list(enumerate(TABLES[name], 1))


def test_a_stated_delimiter_is_believed(read):
    assert read(b'sep=;\r\na,1;="007"\r\n\r\nb,2;x;;\r\n') == [(2, ["a,1", "007"]), (4, ["b,2", "x"])]


@pytest.mark.parametrize("name", ["quotes", "lists", "decimal commas"])
@pytest.mark.parametrize(("ours", "excels"), [",;", ";,"])
def test_a_table_that_excel_opened_with_another_delimiter_is_put_together_again(read, name, ours, excels):
    rows = [["file", "label", "p"][: len(TABLES[name][0])], *TABLES[name][1:]]
    opened = list(csv.reader(io.StringIO(delimited(rows, ours)), delimiter=excels))
    width = max(map(len, opened))
    if width == 1:
        assert read(workbook(one=opened)) == list(enumerate(rows, 1))
    saved = delimited([row + [""] * (width - len(row)) for row in opened], excels)
    assert read(saved.encode()) == list(enumerate(rows, 1))


def test_a_workbooks_cells_become_text(read):
    cells = ["007", "1.10", 7, 1.5, 2012341000016, 12345678901234567, True, date(2024, 3, 1)]
    text = ["007", "1.10", "7", "1.5", "2012341000016", "1.23456789012346E+16", "true", "2024-03-01 00:00:00"]
    assert read(workbook(one=[[], cells])) == [(2, text)]


def test_a_cell_that_is_merged_over_rows_counts_for_each(read):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        (sheet := book.add_worksheet()).write_column("A1", ["a.jpg", "b.jpg"])
        sheet.merge_range("B1:B2", "cat")
    assert read(file.getvalue()) == [(1, ["a.jpg", "cat"]), (2, ["b.jpg", "cat"])]


def test_the_sheet_that_names_images_is_read_and_two_are_refused(read):
    table, notes = [["a.jpg", "cat"]], [["note", "x"]] * 5
    assert read(workbook(notes=notes, labels=table, old=table, hidden=["old"])) == [(1, table[0])]
    for rows in (table, [["id", "label"], [1, "cat"]]):
        with pytest.raises(Invalid, match="sheets train, test"):
            read(workbook(train=rows, test=rows))


def test_a_workbook_that_is_broken_or_too_large_is_refused(read, monkeypatch):
    whole = workbook(one=[["a.jpg", "cat"]])
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "a")
    for raw in (whole[:900], other.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(900)):
        with pytest.raises(Invalid, match="cannot be read as a workbook"):
            read(raw)
    monkeypatch.setattr(workbooks, "MAX_EXPANDED_MB", len(whole) / 1e6)
    with pytest.raises(TooLarge):
        read(whole)
