"""A record's fields, and lists of records, as HTML tables."""

from datetime import datetime
from itertools import islice
from typing import Any

from ..cli.output import megabytes, percent, printable
from ..generated.models import Failure, Score
from ..scores import describe_score, short_score
from .facts import describe_number, facts_of, is_empty, is_record, shorten
from .layouts import columns_of
from .markup import heading, note, table, text

MOST_ROWS = 10
_MOST_ITEMS = 6  # in one cell
_SHARES = ("precision", "recall", "probability", "confidence")


def draw_fields(fields: dict[str, Any]) -> str:
    """Return a table with a row for each field, and under it a table for each list of records."""
    lists = {name: value for name, value in fields.items() if _has_records(value)}
    rows = [(text(_title(name)), text(_words(name, value))) for name, value in fields.items() if name not in lists]
    return table((), rows) + "".join(heading(_title(name)) + draw_list(value) for name, value in lists.items())


def draw_list(records: list[Any]) -> str:
    """Return a table of the first records."""
    rows = columns_of(records[:MOST_ROWS])
    cells = ([text(_cell(name, value)) for name, value in row.items()] for row in rows)
    more = len(records) - len(rows)
    return table([*map(_title, rows[0])], cells) + note(f"and {more:,} more") * bool(more) if rows else note("None.")


def _cell(column: str, value: Any) -> str:
    """Return a list's cell. A score is short where its column names the split."""
    return short_score(value) if isinstance(value, Score) and value.split in column else _words(column, value)


def _has_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and is_record(value[0])


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _words(name: str, value: Any, depth: int = 0) -> str:
    if is_empty(value):
        return ""
    if isinstance(value, Score):
        return describe_score(value)
    if isinstance(value, Failure):
        return value.message
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        if name == "size" or name.endswith("bytes"):
            return megabytes(value) if value >= 100_000 else f"{value:,} bytes"
        return f"{value:,}"
    if isinstance(value, float):
        return percent(value) if name in _SHARES else describe_number(value)
    if isinstance(value, datetime):
        return printable(value)
    if is_record(value):
        value = facts_of(value)
    if not isinstance(value, list | dict):
        return shorten(str(value), 200 if depth else 400)
    if depth > 1 or _has_records(value):
        return f"({len(value):,})"
    if isinstance(value, dict):
        items = (f"{_words('', key, 1)} {_words(key, one, depth + 1)}" for key, one in value.items())
    else:
        items = (_words(name, one, depth + 1) for one in value)
    more = len(value) - _MOST_ITEMS
    return ", ".join(islice(items, _MOST_ITEMS)) + f" and {more:,} more" * (more > 0)
