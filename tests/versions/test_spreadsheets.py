"""Tables that have been through a spreadsheet keep their labels, or are refused with the cause."""

import csv
import io

import pytest
from python_calamine import load_workbook

from harness.pictures import shape
from tests.ingesting import as_zip, ingest
from traindock import DatasetFailed
from traindock_core import spreadsheets
from traindock_core.errors import Invalid, TooLarge
from traindock_core.spreadsheets import csv_chunks, is_fragile, write_workbook
from traindock_jobs.datasets.spreadsheet_damage import Cell, repairs

BARCODES = {"2012341000016": "2.01234E+12", "2012341000023": "2.01234E+12", "2987654000019": "2.98765E+12"}
DECIMALS = {"1.1": "1.1", "1.10": "1.1", "007": "7"}
UNAMBIGUOUS = {"007": "7", "1.10": "1,1", "true": "WAHR", "cat": "cat"}


def as_csv(rows):
    return b"".join(csv_chunks(rows))


def as_workbook(rows):
    write_workbook(file := io.BytesIO(), rows)
    return file.getvalue()


def upload(library, classes, groups=None, **options):
    rows = [(f"p{n}.png", [*classes][n % len(classes)], groups and groups[n % len(groups)]) for n in range(12)]
    table = as_csv(row[: 3 if groups else 2] for row in [("file", "label", "patient"), *rows])
    return library.upload({name: shape("cross", name) for name, *_ in rows} | {"t.csv": table}, **options)


def save_again(table, changes):
    rows = csv.reader(table.read_text("utf-8-sig").splitlines())
    csv.writer(text := io.StringIO(), delimiter=";").writerows([changes.get(one, one) for one in row] for row in rows)
    table.write_text(text.getvalue())


def both_ways(library, first, table):
    return (
        lambda: library.update(first, labels=table),
        lambda: library.ingested(library.client.datasets.upload(table.parent)),
    )


def repaired(saved, exact=False):
    cells = [Cell("line 2", text, [name]) for name, text in saved.items()]
    return repairs(cells, set(saved), lambda _: exact)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *[("007", "7"), ("1.10", "1.1"), ("1,10", "1,1"), ("1.100", "1100"), ("+1", "1"), ("(5)", "-5"), (".5", "0.5")],
        *[("10%", "10.00%"), ("10%", "0,1"), ("$5", "$5.00"), ("true", "VRAI"), ("False", "FALSE"), ("1e3", "1000")],
    ],
)
def test_damage_that_one_class_explains_is_undone(name, text):
    assert is_fragile(name)
    assert repaired({name: text, "cat": "cat"}) == {text: name}
    assert repaired({name: text, "cat": "cat"}, exact=True) == {}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("2012341000016", "2,01234E+12", "scientific"),
        ("12E3", "1.20E+04", "scientific"),
        ("12345678901234567", "12345678901234500", "12345678901234567"),
        ("12345678901234567", "12345678901234600", "12345678901234567"),
        *[("1-2", text, "date") for text in ("2-Jan", "01. Feb", "01-févr", "01/02/26", "1月2日", "46024", "02.sty")],
        ("1.10", "01. Okt", "date"),
        ("MARCH1", "Mar-01", "date"),
        ("2024-01-05", "1/5/2024", "date"),
        ("10:30", "10:30:00 AM", "date"),
    ],
)
def test_damage_that_loses_something_is_refused(name, text, cause):
    assert is_fragile(name)
    with pytest.raises(Invalid, match=f"line 2 has .*{cause}"):
        repaired({name: text, "cat": "cat"})


def test_edits_that_no_spreadsheet_made_stand():
    classes = {"1.1", "1.10", "1-2", "7", "sand", "true", "12345678901234567"}
    edits = [("1.10", "1.1"), *[("1.10", "1.10")] * 2, ("7", "007"), ("1-2", "3-4"), ("true", "sand"), ("7", "8")]
    cells = [Cell("", text, [was]) for was, text in [*edits, ("7", "12345678901234568"), ("7", "size 12")]]
    assert repairs(cells, classes, lambda _: False) == {}


@pytest.mark.parametrize(("classes", "words"), [(BARCODES, "scientific notation"), (DECIMALS, r"'1\.1'.*'1\.10'")])
def test_a_download_whose_classes_a_spreadsheet_merged_is_refused(library, tmp_path, classes, words):
    first = upload(library, classes)
    table = library.client.datasets.download(first.id, tmp_path / "out")
    for way in both_ways(library, first, table):
        assert library.rows(way()) == library.rows(first)
    save_again(table, classes)
    for way in both_ways(library, first, table):
        with pytest.raises(DatasetFailed, match=words):
            way()


def test_a_download_gets_its_labels_and_groups_back_where_that_is_certain(library, tmp_path):
    groups = {"01": "1", "1": "1", "2.10": "2,1", "1-2": "01. Feb", "201234100001699": "2,01234E+14", "x": "x"}
    first = upload(library, UNAMBIGUOUS, [*groups], group_column="patient")
    table = library.client.datasets.download(first.id, tmp_path / "out")
    whole = table.read_bytes()
    save_again(table, UNAMBIGUOUS | groups)
    for way in both_ways(library, first, table):
        assert library.client._transport.get(f"/v1/datasets/{(again := way()).id}/labels.csv").content == whole
        assert "spreadsheet_damage" in [one.code for one in again.report().warnings]


def test_only_a_download_that_is_at_risk_has_another_column(library, tmp_path):
    table = library.client.datasets.download(upload(library, ["7", "-1", "cat 1"]).id, tmp_path / "out")
    assert table.read_text("utf-8-sig").splitlines()[0].endswith(",sha256")


def test_a_download_without_that_column_is_asked_about_if_it_has_decimals(library):
    header = "file,label,split,original_name,group,pixel_range,sha256\n"
    table = header + "".join(f"{n}.png,1.{n % 2 + 1},train,,,,\n" for n in range(6))
    files = {f"{n}.png": shape("cross", n) for n in range(6)} | {"labels.csv": table.encode()}
    with pytest.raises(DatasetFailed, match=r"'1\.1', which a spreadsheet would also make of '1\.10'"):
        library.upload(files)
    assert library.upload(files, layout="traindock").classes == ["1.1", "1.2"]


def test_rows_that_excel_quoted_whole_are_read(library, tmp_path):
    first = upload(library, ["red", "green, pale"])
    table = library.client.datasets.download(first.id, tmp_path / "out")
    lines = table.read_text("utf-8-sig").splitlines()
    csv.writer(text := io.StringIO(), delimiter=";").writerows([line] for line in lines)
    table.write_text(text.getvalue())
    for way in both_ways(library, first, table):
        assert library.rows(way()) == library.rows(first)


def test_a_workbook_keeps_text_and_its_edits_are_believed(library, tmp_path):
    first = upload(library, ["1.1", "1.10", "007", "=1+1", "'=a", "<r>x</r>"])
    table = library.client.datasets.download(first.id, tmp_path / "out", xlsx=True)
    for way in both_ways(library, first, table):
        assert library.rows(way()) == library.rows(first)
    assert ["1.10"] in [
        row[1:2] for row in load_workbook(table).get_sheet_by_index(0, load_merged_cells=False).to_python()
    ]
    edited = library.update(first, table=as_workbook([("file", "label"), ("p1.png", "1.1")]))
    assert library.rows(edited)["p1.png"][0] == "1.1"
    with pytest.raises(DatasetFailed, match=r"'1\.10'"):
        library.update(first, table=as_workbook([("file", "label"), ("p1.png", 1.1)]))
    library.client.datasets.download(first.id, table.parent)
    with pytest.raises(DatasetFailed, match="tables of the same download"):
        library.ingested(library.client.datasets.upload(table.parent))


def test_predictions_that_have_lost_their_labels_are_refused(library, first):
    with pytest.raises(DatasetFailed, match="the header label"):
        library.update(first, table="file,probability\ncross/000.png,0.5")


def test_a_table_past_excels_limits_is_not_cut_short():
    with pytest.raises(TooLarge, match="Take it as CSV"):
        as_workbook([["a" * (spreadsheets.MAX_CELL_CHARACTERS + 1)]])


def test_a_very_long_cell_lasts_through_a_download(library, tmp_path):
    first = upload(library, ["a", "b"], ["x" * 200_000, *"uvwyz"], group_column="patient")
    limit = csv.field_size_limit(131_072)  # as in a process that has only the SDK
    try:
        table = library.client.datasets.download(first.id, tmp_path / "out")
    finally:
        csv.field_size_limit(limit)
    assert library.rows(library.ingested(library.client.datasets.upload(table.parent))) == library.rows(first)


@pytest.mark.parametrize("colons", [1, 3, 4])
def test_a_name_with_a_colon_lasts_through_a_download(library, tmp_path, colons):
    names = [*(f"shot 10:0{n}.png" for n in range(colons)), *(f"{n}.png" for n in range(4 - colons))]
    files = {f"{kind}/{name}": shape(kind, name) for kind in ("cross", "circle") for name in names}
    first = library.ingested(library.client.datasets.upload(library.write({"a.zip": as_zip(files)}) / "a.zip"))
    table = library.client.datasets.download(first.id, tmp_path / "out")
    table.write_bytes(table.read_bytes().replace(b".png,circle", b".png,round"))
    rows = library.rows(library.update(first, labels=table))
    assert {name: row[0] for name, row in rows.items()} == {
        one: "round" if "circle" in one else "cross" for one in files
    }


@pytest.mark.parametrize("first", [0, 95])
def test_ids_that_lost_their_zeros_find_their_images(tmp_path, first):
    images = {f"images/{n:03}.png": shape("cross", n) for n in range(first, first + 10)}
    table = "id,label\n" + "".join(f"{n},{n % 2}\n" for n in range(first, first + 10))
    found = ingest(tmp_path, images | {"labels.csv": table.encode()})
    assert {name: row[1] for name, row in found.rows().items()} == {one: str(int(one[-5]) % 2) for one in images}


def test_a_number_does_not_stand_for_an_image_in_a_table_that_has_kept_its_zeros(tmp_path):
    images = {f"{n:03}.png": shape("cross", n) for n in range(1, 6)}
    found = ingest(tmp_path, images | {"labels.csv": b"id,label\n001,a\n002,a\n003,b\n004,b\n5,b"})
    assert found.warnings == {"missing_file": 1, "unlabelled": 1}
