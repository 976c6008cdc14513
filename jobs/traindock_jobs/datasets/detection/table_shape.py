"""Find the table in a file's rows or lines: its header, and the column that names images."""

import re
from collections.abc import Callable
from itertools import chain, takewhile

from traindock_core.errors import Invalid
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


def find_list(path: str, text: str, finder: Finder, has_names: Callable[[], bool]) -> Table | None:
    """Return a text with an image on most lines as a table. `has_names` says if another file names the classes."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    rows = [(number, _divide_line(line, finder)) for number, line in lines if line and not line.startswith("#")]
    is_named = [suffix(cells[0]) in SUFFIXES or finder.knows(cells[0]) for _, cells in rows]
    if 2 * sum(is_named) <= len(rows) or not any(finder.knows(cells[0]) for _, cells in rows):
        return None
    # Titles and a header stand above the first line that names an image. One with a label from below is no title.
    start = is_named.index(True)
    below = {cells[1] for _, cells in rows[start:]} - {""}
    rows = [row for row in rows[:start] if row[1][1] in below] + rows[start:]
    number, heading = next((line for line in reversed(lines[: rows[0][0] - 1]) if line[1]), (0, ""))
    names = heading.lstrip("#").split()
    header = names if names and is_file_header(plain(names[0])) else None
    rests = [rest.split() for rest in {cells[1] for _, cells in rows}]
    columns = list(zip(*rests, strict=True)) if len(set(map(len, rests))) == 1 else []
    if len(columns) > 1:  # each word may be a cell
        full_header = header if len(names) == len(columns) + 1 else None
        are_marks = all(mark(cell) is not None for column in columns for cell in column)
        if are_marks and len(names) == len(columns):
            full_header = ["file", *names]  # CelebA's header names only the labels
        if are_marks and not full_header and re.search(r"[^\W\d]", heading) and not has_names():
            cause = f"{path} line {number} ({heading[:200]}) does not name the {len(columns)} columns below it"
            raise Invalid("bad_label_file", f"{cause}. Give each name as one word, or save the table as CSV.")
        if full_header or any(all(map(split_named, column)) for column in columns):
            return Table(path, full_header, [(at, [file, *rest.split()]) for at, (file, rest) in rows], 0, "list")
    return Table(path, header if len(names) == 2 else None, rows, 0, "list")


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
    """Return the table without the titles above its header, repeats of the header, and comments."""

    def file_cell(cells: list[str]) -> str:
        return cells[index] if index < len(cells) else ""

    def is_data(cells: list[str]) -> bool:
        return suffix(file_cell(cells)) in SUFFIXES or is_image(file_cell(cells))

    above = [cells for _, cells in takewhile(lambda row: not is_data(row[1]), rows)]
    # A row that shares a value with those below is no header, but one whose image is missing.
    shared = {(at, cell) for cells in above for at, cell in enumerate(cells) if cell and at != index}
    shared = shared.intersection(chain.from_iterable(enumerate(cells) for _, cells in rows[len(above) :]))
    while above and shared.intersection(enumerate(above[-1])) and not is_file_header(plain(file_cell(above[-1]))):
        above.pop()
    named = [at for at, cells in enumerate(above) if is_file_header(plain(file_cell(cells)))]
    headers = named or [at for at, cells in enumerate(above) if sum(map(bool, cells)) > 1]
    header, rows = (above[headers[-1]], rows[headers[-1] + 1 :]) if headers else (None, rows[len(above) :])
    marked = [cells for _, cells in rows if cells[0].startswith(("#", "```"))]
    comments = {cells[0] for cells in marked} - {cells[0] for cells in marked if is_data(cells)}  # a label may start so
    data = [row for row in rows if row[1] != header and row[1][0] not in comments]
    return Table(path, header, padded(path, data, header), index)
