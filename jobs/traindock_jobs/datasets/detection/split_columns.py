"""Find the columns of a table that give each row's split."""

import re
from collections.abc import Sequence

from ..readers.cells import YES, mark
from ..readers.tables import SPLIT_FLAG, Table, plain
from ..split_names import split_named
from .marks import SURELY_ONE_HOT, holds_marks, one_hot_share
from .table_shape import is_label_header

_SPLIT_HEADER = re.compile(r"(official|data|dataset|traintest)?(split|partition)(id|name|type)?")
_LOOSE_SPLIT_HEADERS = ("set", "subset", "dataset", "usage", "phase")


def split_columns(table: Table, labels: Sequence[int] = ()) -> list[int]:
    """Return the columns that name splits or flag them, other than those that are stated to be `labels`."""
    others = [at for at in range(len(table.names)) if at != table.file_column]
    has_labels = bool(labels) or any(is_label_header(table.names[at]) for at in others)
    return [at for at in others if at not in labels and _is_split_column(table, at, others, has_labels)]


def _is_split_column(table: Table, index: int, others: list[int], has_labels: bool) -> bool:
    name, values = plain(table.names[index]), table.values[index] - {""}
    splits = {cell: split for cell in values if (split := split_named(cell))}
    is_flag = SPLIT_FLAG.fullmatch(name)
    if (is_flag and name.startswith("is")) or (
        splits and (_SPLIT_HEADER.fullmatch(name) or name in _LOOSE_SPLIT_HEADERS)
    ):
        return True
    # With no `is`, a flag could also be a class. `valid` more often says that a row is sound, and then marks most.
    if is_flag and has_labels and holds_marks(table, index):
        marked = sum(mark(cell) == YES for cell in table.column(index)) / len(table.rows)
        return 0 < marked < (0.5 if name == "valid" else 1) and one_hot_share(table, others) < SURELY_ONE_HOT
    are_several = len(set(splits.values())) > 1
    if _SPLIT_HEADER.fullmatch(name):
        return bool(values) and one_hot_share(table, others) < SURELY_ONE_HOT
    if len(others) < 2 or not splits or is_label_header(name):
        return len(splits) == len(values) and are_several and "train" in splits.values()
    # `train` alone may be a vehicle, so it takes more than a few rows.
    share = sum(cell in splits for cell in table.column(index)) / sum(map(bool, table.column(index)))
    return share == 1 or (share >= 0.5 and (are_several or has_labels))
