"""Read the other ways in which a table says that a label applies: yes and no, a cross, or a column beside the label."""

import re
from collections import defaultdict
from dataclasses import replace

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from .table_columns import FLAGS
from .table_shape import Table, is_label_header, plain

# Each has one way to say no, since a -1 beside 0 and 1 means "unsure".
_WORDINGS = (
    {"yes": True, "y": True, "no": False, "n": False, "": False},
    {"x": True, "✓": True, "✔": True, "": False},
    {"1": True, "+1": True, "-1": False},
)
_PRESENCE_HEADERS = ("confidence", "present", "ispresent", "presence")  # the first is Open Images'
_DENIAL = re.compile(r"[0\uff10]([.,]0*)?(e[-+]?\d+)?|-1|no?|false", re.IGNORECASE)


def with_plain_flags(table: Table, others: list[int], options: IngestOptions) -> Table:
    """Return the table with 1 and 0 for yes and no, if it has such a column for each class."""
    if options.label_column:
        named = set(map(plain, options.label_column.split(",")))
        others = [index for index in others if plain(table.names[index]) in named]
    elif any(is_label_header(table.names[index]) for index in others):
        return table
    cells = {cell.lower() for index in others for cell in table.column(index)}
    wording = next((one for one in _WORDINGS if cells <= one.keys()), None)
    worded = (not all(cell.lower() in FLAGS for cell in table.column(index)) for index in others)
    if not (table.header and wording and sum(worded) > 1):
        return table
    rows = [
        (line, [str(int(wording[cell.lower()])) if index in others else cell for index, cell in enumerate(row)])
        for line, row in table.rows
    ]
    return replace(table, rows=rows)


def presence_marks(table: Table, label_column: int) -> list[bool] | None:
    """Return whether each row's label applies, if a table with a row for each label has a column that says so."""
    files, doubtful = table.column(table.file_column), None
    for index, name in enumerate(table.names):
        if index == label_column:
            continue
        is_presence = plain(name) in _PRESENCE_HEADERS
        if not (marks := _marks(table.column(index))):
            if is_presence:
                _refuse_unread_denials(table, index)
            continue
        if is_presence:
            return marks
        by_file: defaultdict[str, set[bool]] = defaultdict(set)
        for file, mark in zip(files, marks, strict=True):
            by_file[file].add(mark)
        if 2 * sum(len(own) > 1 for own in by_file.values()) > len(by_file):
            doubtful = doubtful or name
    if doubtful:
        raise Invalid(
            "bad_label_file",
            f"In {table.path}, the column {doubtful!r} says yes on some of an image's rows and no on others. If it "
            "says whether the row's label applies, name it `present`. Otherwise remove it.",
        )
    return None


def _refuse_unread_denials(table: Table, index: int) -> None:
    """Raise `Invalid` if a column that is not all yes and no still denies some labels, which would be taken as true."""
    odd = next(((line, cells[index]) for line, cells in table.rows if cells[index].lower() not in FLAGS), None)
    if odd and any(map(_DENIAL.fullmatch, table.column(index))):
        cause = f"{table.origin(odd[0])} has {odd[1]!r} in the column {table.names[index]!r}"
        raise Invalid("bad_label_file", f"{cause}, which says whether a row's label applies. Use only 1 and 0 there.")


def _marks(cells: list[str]) -> list[bool] | None:
    """Return what a column of yes and no says, in any wording, if it says both."""
    distinct = {cell.lower() for cell in cells}
    wording = next((one for one in (FLAGS, *_WORDINGS) if distinct <= one.keys()), None)
    marks = [wording[cell.lower()] for cell in cells] if wording else []
    return marks if len(set(marks)) > 1 else None
