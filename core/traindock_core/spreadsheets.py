"""Write users' text into CSV cells so that a spreadsheet never takes it for a formula, and read it back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

_ESCAPED = r"['=+\-@\t\r]"
_ROWS_AT_ONCE = 1000


def csv_chunks(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """Yield a CSV file in UTF-8, with the byte order mark that tells Excel so. Text cells are escaped."""
    yield "\ufeff".encode()
    waiting = iter(rows)
    while some := list(islice(waiting, _ROWS_AT_ONCE)):
        csv.writer(text := io.StringIO()).writerows(map(_escaped, row) for row in some)
        yield text.getvalue().encode(errors="replace")


def unescaped(cell: str) -> str:
    """Return the text that `csv_chunks` was given for a cell."""
    return re.sub(f"^'(?={_ESCAPED})", "", cell)


def _escaped(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_ESCAPED, cell) else cell
