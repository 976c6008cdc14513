"""Write users' text into CSV files and workbooks so that it lasts through a spreadsheet, and read it back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from tempfile import TemporaryDirectory
from typing import IO
from urllib.parse import urlencode

import xlsxwriter

from .errors import TooLarge

MAX_WORKBOOK_ROWS, MAX_CELL_CHARACTERS = 1_048_576, 32_767  # Excel's
AS_WRITTEN = "as_written"  # the column of a download that repeats the cells which a spreadsheet may change
MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä][ryig]|mrz|mrt|a[pvb]r|ju[nli]|giu|lug|a[ugo][goû]|se[pt]|o[ckut]t|nov|d[eéi][czs]"
    r"|янв|фев|мар|апр|ма[йя]|ию[нл]|авг|сен|окт|ноя|дек)(?:[tvlsney]|ch|il|ust|r?uary|t?ember|ober)?\.?"
)
# Names such as 1-2, 3/4, 10:30 and MAR1. Where days end in a dot, 1.10 is one too.
READ_AS_DATE = re.compile(rf"\d+([-/.:]\d+){{1,2}}|{MONTH}[ -]?\d+|\d+[ -]?{MONTH}([ -]\d+)?", re.IGNORECASE)

_READ_AS_VALUE = re.compile(r"(?!-?(0|[1-9]\d{0,10})$)(?=.*\d)[-+\d .,:/()%$€£e]+|true|false", re.IGNORECASE)
_ESCAPED = r"['=+\-@\t\r]"
_ROWS_AT_ONCE = 1000


def csv_chunks(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """Yield a CSV file in UTF-8, with the byte order mark that tells Excel so. Text cells are escaped."""
    yield "\ufeff".encode()
    waiting = iter(rows)
    while some := list(islice(waiting, _ROWS_AT_ONCE)):
        csv.writer(text := io.StringIO()).writerows(map(_escaped, row) for row in some)
        yield text.getvalue().encode(errors="replace")


def write_workbook(file: IO[bytes], rows: Iterable[Iterable[str | float]]) -> None:
    """Write a header and rows as an .xlsx file. Text is stored as text, and so is what a user types there later."""
    with (
        TemporaryDirectory() as scratch,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book,
    ):
        sheet, as_text, as_number = book.add_worksheet(), book.add_format({"num_format": "@"}), book.add_format()
        sheet.set_column("A:A", 40, as_text)
        sheet.set_column("B:Z", 18, as_text)
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": f"A1:Z{MAX_WORKBOOK_ROWS}"})  # or Excel offers to convert them
        for line, row in enumerate(rows):
            for at, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(line, at, cell, as_number)
                elif cell and sheet.write_string(line, at, _for_workbook(cell)):
                    raise too_large_for_workbook()


def too_large_for_workbook() -> TooLarge:
    """Return the error for a table that is past Excel's limits."""
    limits = f"{MAX_WORKBOOK_ROWS:,} rows, and {MAX_CELL_CHARACTERS:,} characters in a cell"
    return TooLarge("limit_exceeded", f"The table does not fit a workbook, which holds {limits}. Take it as CSV.")


def unescaped(cell: str) -> str:
    """Return the text that `csv_chunks` or `write_workbook` was given for a cell."""
    return re.sub(f"^'(?={_ESCAPED})", "", cell) if cell.startswith("'") else cell


def is_fragile(text: str) -> bool:
    """Return whether a spreadsheet that opens a CSV file may save this cell in another form."""
    return bool(_READ_AS_VALUE.fullmatch(text) or READ_AS_DATE.fullmatch(text))


def with_fragile_cells(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
    """Yield the header and the rows, with a last column `AS_WRITTEN` that holds such text as `label=1.10&group=007`."""
    yield *header, AS_WRITTEN
    for row in rows:
        yield *row, urlencode({name: cell for name, cell in zip(header, row, strict=True) if is_fragile(cell)})


def _escaped(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_ESCAPED, cell) else cell


def _for_workbook(cell: str) -> str:
    cell = cell.encode(errors="replace").decode()
    if cell.endswith("</r>"):
        cell += " "  # XlsxWriter would take it for its own markup. Cells are trimmed when they are read.
    return cell if unescaped(cell) == cell else f"'{cell}"
