"""Which of a table's columns give the labels, and which the split."""

import re

from traindock_core.errors import Invalid

from .reading import Reading
from .split_names import split_named
from .table_shape import Table, plain

FLAGS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False, "": False}
# The splits of the rows that are marked, and of those that are not.
SPLIT_FLAGS = {
    **dict.fromkeys(("isval", "isvalid", "isvalidation"), ("validation", "train")),
    **dict.fromkeys(("istest", "istesting"), ("test", "train")),
    **dict.fromkeys(("istrain", "istraining", "istrainingimage", "istrainingimg"), ("train", "test")),
}
_LABEL_HEADER = re.compile(r"(label|class|classes|category|target|tag|breed|species|diagnosis|dx)s?(name|id|idx)?|y")
_SPLIT_HEADERS = ("split", "partition")
_LOOSE_SPLIT_HEADERS = ("set", "subset", "dataset", "usage", "phase")
_SURELY_ONE_HOT = 0.9  # of the rows mark one column; two unrelated flags would do so in about half
_PERHAPS_ONE_HOT = 0.7


def is_label_header(name: str) -> bool:
    return bool(_LABEL_HEADER.fullmatch(plain(name)))


def is_split_column(table: Table, index: int, others: list[int], chosen: str | None) -> bool:
    name, cells = plain(table.names[index]), [cell for cell in table.column(index) if cell]
    splits = [split for cell in cells if (split := split_named(cell))]
    if chosen and name in map(plain, [chosen, *chosen.split(",")]):
        return False
    if name in SPLIT_FLAGS or (splits and name in _SPLIT_HEADERS + _LOOSE_SPLIT_HEADERS):
        return True
    if len(others) < 2 or not cells or is_label_header(name):
        return False
    if name in _SPLIT_HEADERS:
        return _one_hot_share(table, others) < _SURELY_ONE_HOT
    # `train` alone may be a vehicle, so it takes more than a few rows.
    mostly = len(splits) >= len(cells) / 2 and bool(len(set(splits)) > 1 or chosen or _named_as_labels(table, others))
    return mostly or len(splits) == len(cells)


def label_columns(table: Table, others: list[int], reading: Reading) -> list[int]:
    """One of labels, or several of 0 and 1 that each stand for a class."""
    chosen = reading.options.label_column
    if chosen and "," in chosen and plain(chosen) not in map(plain, table.names):
        columns = [_label_column(table, others, name, reading) for name in chosen.split(",")]
        if not _are_flags(table, columns):
            raise Invalid("bad_label_file", f"The columns {chosen} of {table.path} must hold only 0 and 1.")
        return columns
    if not chosen:
        # A spreadsheet's or pandas' row numbers say nothing.
        others = [index for index in others if not _counts_rows(table, index)] or others
        if _are_flags(table, others):
            share = _one_hot_share(table, others)  # a class may be called Y or target
            if share >= _SURELY_ONE_HOT or not _named_as_labels(table, others):
                return others
            if share >= _PERHAPS_ONE_HOT:
                raise _ambiguous(table)
    return [_label_column(table, others, chosen, reading)]


def columns_of_test_labels(table: Table, others: list[int], trained_on: set[str], reading: Reading) -> list[int]:
    """The columns of a test table that could be labels. Often it has only what is known before predicting."""
    if chosen := reading.options.label_column:
        return others if {plain(chosen), *map(plain, chosen.split(","))} & set(map(plain, table.names)) else []
    if trained_on and table.header:
        same = [index for index in others if plain(table.names[index]) in trained_on]
        if len(trained_on) > 1 and same and _are_flags(table, others):
            return others  # it may have a class that training lacks
        return same or _named_as_labels(table, others)
    return others if len(others) == 1 or _are_flags(table, others) or _named_as_labels(table, others) else []


def _named_as_labels(table: Table, others: list[int]) -> list[int]:
    return [index for index in others if is_label_header(table.names[index])]


def _are_flags(table: Table, others: list[int]) -> bool:
    flags = all(cells[index].lower() in FLAGS for _, cells in table.rows for index in others)
    return table.header is not None and len(others) > 1 and flags


def _one_hot_share(table: Table, others: list[int]) -> float:
    if not _are_flags(table, others):
        return 0
    return sum(sum(FLAGS[cells[index].lower()] for index in others) == 1 for _, cells in table.rows) / len(table.rows)


def _counts_rows(table: Table, index: int) -> bool:
    column = table.column(index)
    return len(column) > 2 and all(map(str.isdecimal, column)) and len(set(column)) == len(column)


def _label_column(table: Table, others: list[int], chosen: str | None, reading: Reading) -> int:
    listing = ", ".join(table.names)
    if chosen:
        for index, name in enumerate(table.names):
            if plain(name) == plain(chosen):
                return index
        raise Invalid("bad_label_file", f"{table.path} has no column {chosen!r}. It has: {listing}.")
    candidates = _named_as_labels(table, others) or others
    if table.header is None:  # as in Tiny ImageNet, where a box follows the label
        folders = {name for path in reading.tree.images for name in path.split("/")[:-1]}
        candidates = [index for index in candidates if set(table.column(index)) <= folders] or candidates
    # A class's number beside its name is one label said twice.
    combinations = len(set(zip(*map(table.column, candidates), strict=True)))
    if all(len(set(table.column(index))) == combinations for index in candidates):
        worded = [index for index in candidates if not all(cell.isdecimal() for cell in table.column(index) if cell)]
        if len(candidates) == 1 or len(worded) == 1:
            return (worded or candidates)[0]
    raise _ambiguous(table)


def _ambiguous(table: Table) -> Invalid:
    return Invalid(
        "ambiguous_label_column",
        f"{table.path} has the columns {', '.join(table.names)}. Set `label_column` to one of them or, where each "
        "class has a column of 0 and 1, to those with commas between.",
    )
