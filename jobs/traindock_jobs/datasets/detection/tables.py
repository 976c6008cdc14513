"""Lay any file that names images out as a table, once."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal

from ..ambiguity import Ambiguity
from ..readers.exports import parse_documents
from ..readers.reading import JSON, LISTS, Reading
from ..readers.tables import Table, plain
from ..sheets import WORKBOOKS
from ..split_names import split_within
from ..tree import stem, suffix
from .class_names import has_list_of_names
from .json_shape import json_table, table_of_records
from .table_shape import find_list, find_table, is_file_header

_TOKENS = (re.compile(r"[^\"'<>\n\r\t,;|:=\[\]{}]+"), re.compile(r"[^\s\"'<>,;|:=\[\]{}]+"))  # with spaces, and without
_SUBMISSION = re.compile(r"submission|sample[\W_]*(sub|solution)", re.IGNORECASE)
_PREDICTIONS = re.compile(r"pred(s|ictions?|icted)?\b|probabilit|mistakes|errors", re.IGNORECASE)


def table_in(path: str, reading: Reading, file_column: str | None = None) -> Table | None:
    """Return a file's table, or None if it names no image. Raise `Invalid` if it does, and is damaged."""
    if (key := (path, file_column)) not in (tables := reading.inventory.tables):
        try:
            tables[key] = _lay_out(path, reading, file_column)
        except Invalid as error:
            if suffix(path) in WORKBOOKS:
                raise Ambiguity(error.code, error.message, [{"exclude": literal(path)}]) from None
            if named_images(reading.text(path), reading):
                raise
            tables[key] = None
    return tables[key]


def listing(path: str, reading: Reading) -> Table | None:
    """Return the table of a file that need not have one, or None if it cannot be read."""
    with suppress(Invalid):
        return reading.inventory.tables.get((path, reading.options.file_column)) or table_in(path, reading)
    return None


def named_images(text: str, reading: Reading) -> set[str]:
    """Return the images that any text names. A bare number does not count, though an image may be called that."""
    tokens = {token.strip(" -") for pattern in _TOKENS for token in pattern.findall(text)}
    return {image for token in tokens if not token.isdecimal() for image in reading.finder.matches(token)}


def names_mostly_images(table: Table, reading: Reading) -> bool:
    """Return whether more than half of a table's rows name an image that is there."""
    sample = table.rows[:: max(1, len(table.rows) // 1000)]
    return 2 * sum(bool(reading.finder.matches(cells[table.file_column])) for _, cells in sample) > len(sample)


def holds_made_up_labels(path: str, reading: Reading) -> bool:
    """Return whether a file is Kaggle's sample submission, or a model's predictions for a split."""
    words = stem(path).replace("_", " ")
    is_predicted = _PREDICTIONS.search(words) and split_within(_PREDICTIONS.sub("", words))
    return bool(_SUBMISSION.search(words) or (is_predicted and not reading.options.labels))


def _lay_out(path: str, reading: Reading, file_column: str | None) -> Table | None:
    knows = reading.finder.knows
    if suffix(path) == ".parquet":
        rows, key = reading.tree.unpacked[path].rows, reading.tree.unpacked[path].image_column
        files = [name for row in rows[:1] for name, value in row.items() if isinstance(value, str) and knows(value)]
        key = key or min(files, key=lambda name: (name != file_column, not is_file_header(plain(name))), default=None)
        return table_of_records(path, rows, key, "parquet") if rows and key else None
    if suffix(path) in JSON:
        return json_table(path, parse_documents(path, reading.text(path)), knows, file_column)
    sheet = reading.sheet(path)
    # Ids may have lost their leading zeros. With no header to say so, they could as well be the rows' numbers.
    has_ids = any(is_file_header(plain(cell)) for _, cells in sheet.rows[:30] for cell in cells)
    is_image = (lambda cell: bool(reading.finder.matches(cell))) if has_ids else knows
    if table := find_table(path, sheet.rows, is_image, file_column):
        table = replace(table, is_exact=sheet.is_exact)
    if suffix(path) not in LISTS or (table and len(table.names) > 1 and names_mostly_images(table, reading)):
        return table
    listed = find_list(path, reading.text(path), reading.finder, partial(has_list_of_names, path, reading))
    return listed or (table if table and len(table.names) > 1 else None)
