"""Read the table in an Excel or OpenDocument workbook as text."""

import io
import unicodedata
import zipfile
from datetime import date
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from traindock_core.errors import Invalid, TooLarge
from traindock_core.images import SUFFIXES

Grid = list[list[Any]]

MAX_CELLS = 20_000_000  # of a sheet, from A1 to its last row and column
MAX_EXPANDED_MB = 1000  # Excel's million rows of a downloaded dataset's table take about half
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    """Return whether a table's bytes are a workbook, and not text."""
    return raw.startswith((_ZIP, _OLE))


def read_workbook(path: str, raw: bytes) -> tuple[list[list[str]], set[str]]:
    """Return the table's cells as text, and those of the texts that were numbers, dates, truth values or errors."""
    grid, converted = _table_in(path, raw), set()
    for cells in grid:
        for at, value in enumerate(cells):
            cells[at] = _as_text(value)
            if not isinstance(value, str):
                converted.add(cells[at])
    return grid, converted


def _table_in(path: str, raw: bytes) -> Grid:
    """Return the visible sheet that names image files, or else the longest one."""
    has_merges = b"opendocument" not in raw[:100]  # which the library cannot read there
    try:
        _check_size(path, raw)
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            visible = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
            sheets = {name: _cells(path, book, name, has_merges) for name in visible}
    except (CalamineError, zipfile.BadZipFile) as error:
        message = f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx, with no password."
        raise Invalid("bad_label_file", message) from None
    longest = max(sheets.values(), key=len, default=[])
    tables = [name for name, sheet in sheets.items() if _names_images(sheet)]
    tables = tables or [name for name, sheet in sheets.items() if sheet and sheet[0] == longest[0]]
    if len(tables) > 1:
        message = f"{path} has a table on each of the sheets {', '.join(tables)}. Join them, or hide all but one."
        raise Invalid("bad_label_file", message)
    return sheets[tables[0]] if tables else []


def _check_size(path: str, raw: bytes) -> None:
    size = sum(one.file_size for one in zipfile.ZipFile(io.BytesIO(raw)).filelist) if raw[:4] == _ZIP else len(raw)
    if size > MAX_EXPANDED_MB * 1e6:
        raise TooLarge("limit_exceeded", f"{path} expands to more than {MAX_EXPANDED_MB:,} MB. Save it as CSV.")


def _cells(path: str, book: CalamineWorkbook, name: str, has_merges: bool) -> Grid:
    """Return a sheet's values. A cell that is merged over several rows counts for each."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
        raise TooLarge("limit_exceeded", f"{path} has more than {MAX_CELLS:,} cells on a sheet. Save it as CSV.")
    grid: Grid = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for cells in grid[top + 1 : bottom + 1]:
            cells[left : left + 1] = grid[top][left : left + 1]
    return grid


def _as_text(value: object) -> str:
    match value:
        case str():
            return unicodedata.normalize("NFC", value)
        case bool():
            return str(value).lower()
        case int() | float():
            return f"{value:.15G}"  # a spreadsheet keeps 15 digits, so a longer number shows that it is rounded
        case date():
            return f"{value:%Y-%m-%d %H:%M:%S}"
        case CellError():
            return value.value
    return str(value)


def _names_images(sheet: Grid) -> bool:
    endings = tuple(SUFFIXES)
    return any(isinstance(cell, str) and cell.lower().endswith(endings) for cells in sheet for cell in cells)
