"""Find the columns of a table that give each row's split."""

import re

from ..split_names import split_named
from .entries import stated_split
from .reading import Reading
from .table_columns import FLAGS, is_surely_one_hot
from .table_shape import Table, is_label_header, plain

_MARKS = FLAGS | {"yes": True, "no": False}
# Each flag gives the split of the rows that are marked, and of those that are not.
_SPLIT_FLAGS = {
    **dict.fromkeys(("isval", "isvalid", "isvalidation"), ("validation", "train")),
    **dict.fromkeys(("istest", "istesting"), ("test", "train")),
    **dict.fromkeys(("istrain", "istraining", "istrainingimage", "istrainingimg"), ("train", "test")),
}
# These are flags only beside a column of labels, as each could also be a class of a one-hot table.
_BARE_FLAGS = {
    **dict.fromkeys(("val", "valid", "validation"), ("validation", "train")),
    **dict.fromkeys(("test", "holdout", "heldout"), ("test", "train")),
    **dict.fromkeys(("train", "training"), ("train", "test")),
}
_SPLIT_HEADER = re.compile(r"(official|data|dataset|traintest)?(split|partition)(id|name|type)?")
_LOOSE_SPLIT_HEADERS = ("set", "subset", "dataset", "usage", "phase")


def split_columns(table: Table, label_column: str | None) -> list[int]:
    """Return the columns that name splits or flag them."""
    others = [index for index in range(len(table.names)) if index != table.file_column]
    return [index for index in others if _is_split_column(table, index, others, label_column)]


def row_splits(table: Table, columns: list[int], reading: Reading) -> list[str]:
    """Return each row's split. All are empty if the table has no such column."""
    if not columns:
        return [""] * len(table.rows)
    names = table.names
    known = _SPLIT_FLAGS | _BARE_FLAGS
    flags = {index: known[plain(names[index])] for index in columns if plain(names[index]) in known}
    splits = []
    for line, cells in table.rows:
        marks = [(flags[index], _MARKS[cells[index].lower()]) for index in flags if cells[index].lower() in _MARKS]
        if marks:
            splits.append(next((marked for (marked, _), is_set in marks if is_set), marks[0][0][1]))
        else:
            splits.append(stated_split(cells[columns[0]], names[columns[0]], table.origin(line), reading))
    return splits


def _is_split_column(table: Table, index: int, others: list[int], chosen: str | None) -> bool:
    name, cells = plain(table.names[index]), [cell for cell in table.column(index) if cell]
    splits = [split for cell in cells if (split := split_named(cell))]
    if chosen and name in map(plain, [chosen, *chosen.split(",")]):
        return False
    if name in _SPLIT_FLAGS or (splits and (_SPLIT_HEADER.fullmatch(name) or name in _LOOSE_SPLIT_HEADERS)):
        return True
    has_labels = chosen or any(is_label_header(table.names[other]) for other in others)
    # `valid` more often says that a row is sound, and then marks most of them.
    if name in _BARE_FLAGS and has_labels and all(cell.lower() in _MARKS for cell in cells):
        marked = sum(_MARKS[cell.lower()] for cell in cells) / len(table.rows)
        return 0 < marked < (0.5 if name == "valid" else 1) and not is_surely_one_hot(table, others)
    if len(splits) == len(cells) and "train" in splits and len(set(splits)) > 1:
        return True
    if len(others) < 2 or not cells or is_label_header(name):
        return bool(cells and _SPLIT_HEADER.fullmatch(name))
    if _SPLIT_HEADER.fullmatch(name):
        return not is_surely_one_hot(table, others)
    # `train` alone may be a vehicle, so it takes more than a few rows.
    return len(splits) == len(cells) or (len(splits) >= len(cells) / 2 and bool(len(set(splits)) > 1 or has_labels))
