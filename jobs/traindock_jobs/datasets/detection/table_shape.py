"""Find the table in a file's rows or lines: its header, and the column that names images."""

import re
from collections.abc import Callable

from traindock_core.images import SUFFIXES

from ..finder import Finder
from ..readers.cells import mark
from ..readers.tables import Table, padded, plain
from ..sheets import Row
from ..split_names import split_named
from ..tree import suffix

_FILE_HEADER = re.compile(r"(image|img|file|photo|picture|fname|f)?(s|name|path|id|file|filename|code|index)?")
_LABEL_HEADER = re.compile(
    r"(label|class|classes|category|target|tag|breed|species|diagnosis|dx|choice)s?(name|id|idx)?|y"
)
_TO_ITS_EXTENSION = re.compile(rf"\"?(.+?(?:{'|'.join(map(re.escape, SUFFIXES))}))\"?(?:\s+(.*))?", re.IGNORECASE)
_SAMPLE_ROWS = 3000
_TITLE_ROWS = 30


def find_table(path: str, rows: list[Row], is_image: Callable[[str], bool], file_column: str | None) -> Table | None:
    """Return the table in some rows, or None if no column names an image."""
    ranks, sample = {}, rows[:_SAMPLE_ROWS]
    for index in range(min(200, max((len(cells) for _, cells in sample), default=0))):
        column = [cells[index] for _, cells in sample if index < len(cells)]
        found = set(filter(is_image, set(column) - {""}))
        headings = [plain(cell) for cell in column[:_TITLE_ROWS] if cell and cell not in found]
        if found and (not file_column or plain(file_column) in headings or file_column == str(index + 1)):
            # Row numbers and numeric labels also match images called 0.jpg, 1.jpg and so on.
            is_named = any(suffix(cell) in SUFFIXES for cell in found) or any(map(is_file_header, headings))
            ranks[index] = is_named, len(found), -index
    return _cut_out(path, rows, max(ranks, key=ranks.__getitem__), is_image) if ranks else None


def find_list(path: str, text: str, finder: Finder) -> Table | None:
    """Return a text with an image on most lines as a table, or else None."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    rows = [(number, _divide_line(line, finder)) for number, line in lines if line and not line.startswith("#")]
    is_named = [suffix(cells[0]) in SUFFIXES or finder.knows(cells[0]) for _, cells in rows]
    if 2 * sum(is_named) <= len(rows) or not any(finder.knows(cells[0]) for _, cells in rows):
        return None
    # Titles and a header stand above the first line that names an image. One with a label from below is no title.
    start = is_named.index(True)
    below = {cells[1] for _, cells in rows[start:]} - {""}
    rows = [row for row in rows[:start] if row[1][1] in below] + rows[start:]
    above = lines[rows[0][0] - 2][1].split() if rows[0][0] > 1 else []
    words = [(number, [cells[0], *cells[1].split()]) for number, cells in rows]
    if len(widths := {len(cells) for _, cells in words}) == 1 and (width := widths.pop()) > 2:
        columns = [{cells[at] for _, cells in words} for at in range(1, width)]
        are_marks = all(mark(cell) is not None for column in columns for cell in column)
        if are_marks and len(above) == width - 1:
            return Table(path, ["file", *above], words, 0, "list")  # CelebA's header names only the labels
        if len(above) == width and (are_marks or is_file_header(plain(above[0]))):
            return Table(path, above, words, 0, "list")
        if any(all(map(split_named, column)) for column in columns):
            return Table(path, None, words, 0, "list")
    return Table(path, above if len(above) == 2 and is_file_header(plain(above[0])) else None, rows, 0, "list")


def _divide_line(line: str, finder: Finder) -> list[str]:
    """Return a line's reference to an image, and the rest. Both may have spaces in them."""
    rest = line.partition(" ")[2].strip()
    if suffix(rest) in SUFFIXES and finder.knows(rest) and not finder.is_exact(line):
        return [rest, ""]  # an index or a checksum comes before the file's name
    if match := _TO_ITS_EXTENSION.fullmatch(line):
        return [match[1], (match[2] or "").strip('"')]
    gaps = [] if finder.knows(line) else list(re.finditer(r"\s+", line))[:20]
    gap = next((gap for gap in reversed(gaps) if finder.knows(line[: gap.start()])), gaps[-1] if gaps else None)
    return [line[: gap.start()], line[gap.end() :]] if gap else [line, ""]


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
    return Table(path, header, padded(path, data, header), index)
