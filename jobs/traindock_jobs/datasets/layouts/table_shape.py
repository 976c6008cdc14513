"""Finding the table in a CSV or TSV file: its delimiter, its header, and the column that names images."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..tree import suffix

Row = tuple[int, list[str]]  # its line number, and its cells

_DELIMITERS = ",;\t|"
_FILE_HEADER = re.compile(r"(image|img|file|photo|picture|fname|f)?(s|name|path|id|file|filename|code|index)?")
_LABEL_HEADER = re.compile(
    r"(label|class|classes|category|target|tag|breed|species|diagnosis|dx|choice)s?(name|id|idx)?|y"
)
# A whole line ends in its file's name too, when that comes last with a folder before it.
_WHOLE_LINE = re.compile(r"[,;\t|].*[/\\]")
_SAMPLE_ROWS = 3000
_TITLE_ROWS = 30


@dataclass(frozen=True)
class Table:
    path: str
    header: list[str] | None
    rows: list[Row]  # all as wide as the widest, or the header
    file_column: int
    is_typed: bool = False  # from JSON or Parquet, where rows have no lines and a string is never a list

    @property
    def names(self) -> list[str]:
        """Columns with no header go by their number."""
        given = self.header or [""] * len(self.rows[0][1])
        return [name or str(number) for number, name in enumerate(given, 1)]

    def column(self, index: int) -> list[str]:
        return [cells[index] for _, cells in self.rows]

    def origin(self, line: int) -> str:
        """Return a row's place, for messages."""
        return f"{self.path} {'entry' if self.is_typed else 'line'} {line}"


def plain(name: str) -> str:
    """A header's name with case, spaces and punctuation taken out."""
    return re.sub(r"[\W_]+", "", name).lower()


def find_table(path: str, text: str, is_image: Callable[[str], bool], file_column: str | None) -> Table | None:
    """None if no column names an image."""
    best: tuple[tuple[bool, int, int], str, int] | None = None
    for delimiter in _DELIMITERS:
        sample = list(islice(_rows(path, text, delimiter, strict=False), _SAMPLE_ROWS))
        for index in range(min(200, max((len(cells) for _, cells in sample), default=0))):
            column = [cells[index] for _, cells in sample if index < len(cells)]
            is_headed = any(is_file_header(plain(cell)) for cell in column[:_TITLE_ROWS])
            found = {cell for cell in column if cell and (is_headed or not _WHOLE_LINE.search(cell)) and is_image(cell)}
            headings = [plain(cell) for cell in column[:_TITLE_ROWS] if cell and cell not in found]
            if file_column and plain(file_column) not in headings and file_column != str(index + 1):
                continue
            # Row numbers and numeric labels also match images called 0.jpg, 1.jpg and so on.
            named = any(suffix(cell) in SUFFIXES for cell in found) or any(map(is_file_header, headings))
            rank = (named, len(found), -index)
            if found and (best is None or rank > best[0]):
                best = rank, delimiter, index
    if best is None:
        return None
    _, delimiter, index = best
    return _cut_out(path, list(_rows(path, text, delimiter, strict=True)), index, is_image)


def is_label_header(name: str) -> bool:
    """Return whether a header calls its column a label."""
    return bool(_LABEL_HEADER.fullmatch(plain(name)))


def is_file_header(name: str) -> bool:
    """Return whether a header, made `plain`, calls its column a file."""
    return name not in ("", "s", "index", "f") and bool(_FILE_HEADER.fullmatch(name))


def _cut_out(path: str, rows: list[Row], index: int, is_image: Callable[[str], bool]) -> Table:
    def file_cell(cells: list[str]) -> str:
        return cells[index] if index < len(cells) else ""

    def is_data(cells: list[str]) -> bool:
        return suffix(file_cell(cells)) in SUFFIXES or is_image(file_cell(cells))

    start = next(at for at, (_, cells) in enumerate(rows) if is_data(cells))
    below = {(at, cell) for _, cells in rows[start:] for at, cell in enumerate(cells) if at != index}
    # Above the first image that is there: titles, the header, and rows whose images are missing.
    while start and any((at, cell) in below for at, cell in enumerate(rows[start - 1][1]) if cell):
        if is_file_header(plain(file_cell(rows[start - 1][1]))):
            break
        start -= 1
    above = [at for at in range(start) if file_cell(rows[at][1]) or len(list(filter(None, rows[at][1]))) > 1]
    named = [at for at in above if is_file_header(plain(file_cell(rows[at][1])))]
    full = [at for at in above if len(list(filter(None, rows[at][1]))) > 1]
    header = None
    if named or full:
        header, start = rows[(named or full)[-1]][1], (named or full)[-1] + 1

    # A label may start with # too.
    firsts = {cells[0] for _, cells in rows[start:] if is_data(cells)}
    data = [
        (line, cells)
        for line, cells in rows[start:]
        if cells != header and (cells[0] in firsts or not cells[0].startswith(("#", "```")))
    ]
    width = max(len(header or ()), *(len(cells) for _, cells in data))
    if header and (wide := next(((line, cells) for line, cells in data if len(cells) > len(header)), None)):
        raise Invalid(
            "bad_label_file",
            f"{path} line {wide[0]} has {len(wide[1])} cells ({', '.join(wide[1])[:200]}) and the header has "
            f"{len(header)}. Put quotes around a cell that has a delimiter in it, and several labels in one cell.",
        )
    return Table(path, header, [(line, cells + [""] * (width - len(cells))) for line, cells in data], index)


def _rows(path: str, text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    """Rows that are not blank, with their cells trimmed and empty ones at the end dropped."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [_unwrapped(cell.strip()) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if strict and reader.line_num > line and any(_holds_rows(cell, delimiter) for cell in cells):
                raise csv.Error("a quotation mark is never closed")
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Invalid("bad_label_file", f"{path} cannot be read from line {line}: {error}.") from None


def _holds_rows(cell: str, delimiter: str) -> bool:
    """A note may run over several lines. One in which every further line has the delimiter is swallowed rows."""
    further = [line for line in cell.splitlines()[1:] if line.strip()]
    return bool(further) and all(delimiter in line for line in further)


def _unwrapped(cell: str) -> str:
    """Spreadsheets keep 007 from becoming 7 by writing ="007"."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell
