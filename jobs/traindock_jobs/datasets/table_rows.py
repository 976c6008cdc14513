"""Find the table in rows that are read already."""

import csv
import io
from collections.abc import Callable

from .layouts import table_shape
from .sheets import Row


def find_table(
    path: str, rows: list[Row], is_image: Callable[[str], bool], file_column: str | None
) -> table_shape.Table | None:
    """Return None if no column names an image."""
    by_line = dict(rows)
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerows(by_line.get(line, ()) for line in range(1, max(by_line, default=0) + 1))
    return table_shape.find_table(path, text.getvalue(), is_image, file_column)
