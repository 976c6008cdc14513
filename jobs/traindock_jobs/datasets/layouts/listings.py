"""See which images a file names, and what it says beside each, whether or not it is a label file."""

import re

from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..tree import suffix
from .json_tables import json_table, parse_documents, table_of_records
from .reading import JSON, Reading
from .table_shape import Table, find_table, is_file_header, plain

_TO_ITS_EXTENSION = re.compile(rf"\"?(.+?(?:{'|'.join(map(re.escape, SUFFIXES))}))\"?(?:\s+(.*))?", re.IGNORECASE)
_TOKENS = (re.compile(r"[^\"'<>\n\r\t,;|:=\[\]{}]+"), re.compile(r"[^\s\"'<>,;|:=\[\]{}]+"))  # with spaces, and without


def listing(path: str, reading: Reading) -> Table | None:
    """Return any table, JSON or list as a table of images. Return None if it names none, or cannot be read."""
    try:
        if suffix(path) == ".parquet":
            return parquet_table(path, reading)
        text = reading.text(path)
        if suffix(path) in JSON:
            return json_table(path, parse_documents(path, text), reading.finder.knows, None)
        table = find_table(path, text, reading.finder.knows, None)
    except Invalid:
        return None
    is_divided = table and (len(table.names) > 1 or suffix(path) in (".csv", ".tsv"))
    return table if is_divided else _table_of_lines(path, text, reading)


def parquet_table(path: str, reading: Reading) -> Table | None:
    """Return the rows of a Parquet file that holds images or names them."""
    unpacked = reading.tree.unpacked[path]
    if not unpacked.rows:
        return None
    first = unpacked.rows[0]
    files = [name for name, value in first.items() if isinstance(value, str) and reading.finder.knows(value)]
    files.sort(key=lambda name: (name != reading.options.file_column, not is_file_header(plain(name))))
    key = unpacked.image_column or next(iter(files), None)
    return table_of_records(path, unpacked.rows, key) if key else None


def divide_line(line: str, reading: Reading) -> tuple[str, str]:
    """Return a line's reference to an image, and the rest. Both may have spaces in them."""
    if match := _TO_ITS_EXTENSION.fullmatch(line):
        return match[1], (match[2] or "").strip('"')
    if reading.finder.knows(line):
        return line, ""
    gaps = list(re.finditer(r"\s+", line))[:20]
    gap = next((gap for gap in reversed(gaps) if reading.finder.knows(line[: gap.start()])), gaps[-1] if gaps else None)
    return (line[: gap.start()], line[gap.end() :]) if gap else (line, "")


def named_images(text: str, reading: Reading) -> set[str]:
    """Return the images that any text names. A bare number does not count, though an image may be called that."""
    tokens = {token.strip(" -") for pattern in _TOKENS for token in pattern.findall(text)}
    return {image for token in tokens if not token.isdecimal() for image in reading.finder.matches(token)}


def _table_of_lines(path: str, text: str, reading: Reading) -> Table | None:
    rows = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            first, _, rest = line.partition(" ")
            # An index or a checksum comes before the file's name.
            if suffix(rest) in SUFFIXES and reading.finder.knows(rest) and not reading.finder.is_exact(line):
                rows.append((number, [rest.strip(), first]))
            else:
                reference, rest = divide_line(line, reading)
                rows.append((number, [reference, *rest.split()[:50]]))
    if sum(reading.finder.knows(cells[0]) for _, cells in rows) <= len(rows) / 2:
        return None
    width = max(len(cells) for _, cells in rows)
    return Table(path, None, [(number, cells + [""] * (width - len(cells))) for number, cells in rows], 0)
