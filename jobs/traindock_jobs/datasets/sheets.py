"""Read a delimited text or a workbook as rows of text."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from traindock_core.errors import Invalid

from .tree import Tree
from .workbooks import is_workbook, read_workbook

Row = tuple[int, list[str]]  # its line number, and its cells

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_DELIMITERS = [",", ";", "\t", "|"]
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 30_000
_HARD_TO_SNIFF = re.compile(r'[^,;\t|"\r\n]{100,}|\0')  # CleverCSV is slow on a long text, and stops at a null
_STATED_DELIMITER = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED_LINE = re.compile(r'(?<![^\r\n])"((?:[^"\r\n]|"")++)"(?![^\r\n])')
_PADDED_FIRST_LINE = re.compile(r"[^\r\n]*([,;])(?![^\r\n])")

csv.field_size_limit(10_000_000)  # characters, as a download's cell may list thousands of labels


class Sheet(NamedTuple):
    rows: list[Row]
    converted: set[str] | None = None  # a workbook's cells that are not stored as text

    def is_exact(self, cell: str) -> bool:
        """Return whether a cell is stored as text, so that no spreadsheet has changed it. A CSV file does not say."""
        return self.converted is not None and cell not in self.converted


def read_sheet(path: str, raw: bytes, tree: Tree) -> Sheet:
    """Read a table's rows that are not blank, with cells trimmed and empty ones at the end dropped.

    A workbook is told by its content, and `path` only names the file in messages.
    """
    if not is_workbook(raw):
        return Sheet(_read_delimited(path, tree.as_text(raw, path)))
    grid, converted = read_workbook(path, raw)
    if any(any(cells[1:]) for cells in grid):
        return Sheet(_trimmed(enumerate(grid, 1)), converted)
    return Sheet(_read_delimited(path, "\n".join(map("".join, grid))))  # a CSV file that was opened as one column


def _read_delimited(path: str, text: str) -> list[Row]:
    if stated := _STATED_DELIMITER.match(text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        import clevercsv  # which takes 0.15 s, and class folders do without it

        text = _without_outer_table(text)
        lines = re.findall(r"[^\r\n]+", text[:_SAMPLE_CHARACTERS])[:_SAMPLE_LINES]
        sample = _HARD_TO_SNIFF.sub("x", "\n".join(lines))
        dialect = clevercsv.Detector().detect(sample, delimiters=_DELIMITERS, method="consistency")
        delimiter = (dialect and dialect.delimiter) or ","
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_holds_rows(cell, delimiter) for cell in cells):
                raise csv.Error("a quotation mark is never closed")
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Invalid("bad_label_file", f"{path} cannot be read from line {line}: {error}.") from None
    return _trimmed(rows)


def _without_outer_table(text: str) -> str:
    """Undo what Excel does to a file with another locale's delimiter: it pads each line, and quotes some whole."""
    if padded := _PADDED_FIRST_LINE.match(text):
        text = re.sub(f"(?<!{padded[1]}){padded[1]}++(?![^\r\n])", "", text)
    return _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text) if '"' in text else text


def _holds_rows(cell: str, delimiter: str) -> bool:
    """A note may run over several lines. One in which every further line has the delimiter is swallowed rows."""
    further = [line for line in cell.splitlines()[1:] if line.strip()]
    return bool(further) and all(delimiter in line for line in further)


def _trimmed(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for line, cells in rows:
        # Spreadsheets keep 007 from becoming 7 by writing ="007".
        cells[:] = [cell[2:-1] if cell[:2] == '="' and cell[-1] == '"' else cell for cell in map(str.strip, cells)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append((line, cells))
    return kept
