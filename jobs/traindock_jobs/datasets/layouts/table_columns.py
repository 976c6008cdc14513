"""Find the columns of a table that give the labels."""

import re

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..refusal import Refusal, SuggestedOptions
from .reading import Reading
from .table_shape import Table, is_label_header, plain

FLAGS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False, "": False}
_BOX_HEADER = re.compile(r"(bbox|box|roi)?(xmin|x1)|bbox(es|x)?")
_MEASURE_HEADER = re.compile(r"(image|img|file)?(width|height|size|bytes)|(bbox|box|roi)?[xy](min|max|1|2)|bbox(es)?")
_LABEL_STUDIO_HEADERS = {"id", "annotationid", "annotator", "createdat", "updatedat", "leadtime", "agreement"}
_GROUP_ID_HEADER = re.compile(r"(patient|participant|lesion|specimen|video|clip)id")
_NUMBERS = re.compile(r"[-\d.,\[\] ]*")
_ROWS_TO_JUDGE = 10
_SURELY_ONE_HOT = 0.9  # of the rows mark one column; two unrelated flags would do so in about half
_PERHAPS_ONE_HOT = 0.7


def possible_label_columns(table: Table, taken: list[int], options: IngestOptions | None) -> list[int]:
    """Return the columns that are left without the file, the group, sizes, boxes, ids and captions."""
    names = list(map(plain, table.names))
    group = plain(options.group_column or "") if options else ""
    columns = [
        index
        for index, name in enumerate(names)
        if index != table.file_column and index not in taken and any(table.column(index)) and name != (group or None)
    ]
    if options and options.label_column:
        return columns
    columns = [index for index in columns if not _GROUP_ID_HEADER.fullmatch(names[index])]
    if table.header is None and len(columns) == 4:
        cells = {cell for index in columns for cell in table.column(index)}
        if all(map(_NUMBERS.fullmatch, cells)) and not cells <= FLAGS.keys():
            return []  # a box
    bookkeeping = _LABEL_STUDIO_HEADERS if {"annotationid", "annotator"} <= set(names) else set()
    return [index for index in columns if names[index] not in bookkeeping and not _describes_one_image(table, index)]


def has_boxes(table: Table) -> bool:
    """Return whether a table has columns for a box."""
    return any(_BOX_HEADER.fullmatch(plain(name)) for name in table.names)


def is_surely_one_hot(table: Table, columns: list[int]) -> bool:
    """Return whether nearly every row marks exactly one of these columns."""
    return _one_hot_share(table, columns) >= _SURELY_ONE_HOT


def _describes_one_image(table: Table, index: int) -> bool:
    name, cells = table.names[index], table.column(index)
    if _MEASURE_HEADER.fullmatch(plain(name)) and all(map(_NUMBERS.fullmatch, cells)):
        return not set(cells) <= FLAGS.keys()
    if plain(name) in ("text", "caption", "prompt") and all(len(cell.split()) > 2 for cell in cells if cell):
        return True
    return not is_label_header(name) and len(set(cells)) == len(cells) > _ROWS_TO_JUDGE


def label_columns(table: Table, others: list[int], reading: Reading) -> list[int]:
    """Return one column of labels, a column of 0 and 1 for each class, or several columns of labels."""
    chosen = reading.options.label_column
    if chosen and "," in chosen and plain(chosen) not in map(plain, table.names):
        columns = [_label_column(table, others, name, reading) for name in chosen.split(",")]
        if not are_flags(table, columns) and not (reading.is_multi_label and _are_worded(table, columns)):
            allowed = "only 0 and 1 or, with `multi_label`, names of classes"
            raise Invalid("bad_label_file", f"The columns {chosen} of {table.path} must hold {allowed}.")
        return columns
    if not chosen:
        # A spreadsheet's or pandas' row numbers say nothing.
        others = [index for index in others if not _counts_rows(table, index)] or others
        if are_flags(table, others):
            share = _one_hot_share(table, others)  # a class may be called Y or target
            if share >= _SURELY_ONE_HOT or not _named_as_labels(table, others):
                return others
            if share >= _PERHAPS_ONE_HOT:
                raise _ambiguous(table, others)
    return [_label_column(table, others, chosen, reading)]


def columns_of_test_labels(table: Table, others: list[int], trained_on: set[str], reading: Reading) -> list[int]:
    """The columns of a test table that could be labels. Often it has only what is known before predicting."""
    if chosen := reading.options.label_column:
        return others if {plain(chosen), *map(plain, chosen.split(","))} & set(map(plain, table.names)) else []
    if trained_on and table.header:
        same = [index for index in others if plain(table.names[index]) in trained_on]
        if len(trained_on) > 1 and same and are_flags(table, others):
            return others  # it may have a class that training lacks
        return same or _named_as_labels(table, others)
    return others if len(others) == 1 or are_flags(table, others) or _named_as_labels(table, others) else []


def _named_as_labels(table: Table, others: list[int]) -> list[int]:
    return [index for index in others if is_label_header(table.names[index])]


def _are_worded(table: Table, columns: list[int]) -> bool:
    return not any(all(map(_NUMBERS.fullmatch, table.column(index))) for index in columns)


def are_flags(table: Table, others: list[int]) -> bool:
    """Return whether these are several columns, with headers, that hold only 0 and 1."""
    flags = all(cells[index].lower() in FLAGS for _, cells in table.rows for index in others)
    return table.header is not None and len(others) > 1 and flags


def _one_hot_share(table: Table, others: list[int]) -> float:
    if not are_flags(table, others):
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
        raise Refusal(
            "bad_label_file", f"{table.path} has no column {chosen!r}. It has: {listing}.", _leads(table, others)
        )
    candidates = _named_as_labels(table, others) or others
    if table.header is None:  # as in Tiny ImageNet, where a box follows the label
        folders = {name for path in reading.images for name in path.split("/")[:-1]}
        candidates = [index for index in candidates if set(table.column(index)) <= folders] or candidates
    # A class's number beside its name is one label said twice.
    combinations = len(set(zip(*map(table.column, candidates), strict=True)))
    if all(len(set(table.column(index))) == combinations for index in candidates):
        worded = [index for index in candidates if not all(cell.isdecimal() for cell in table.column(index) if cell)]
        if len(candidates) == 1 or len(worded) == 1:
            return (worded or candidates)[0]
    raise _ambiguous(table, others)


def _ambiguous(table: Table, others: list[int]) -> Refusal:
    message = f"{table.path} has the columns {', '.join(table.names[:30])}, and several could be the `label_column`."
    return Refusal("ambiguous_label_column", message + _stray_cell(table, others), _leads(table, others))


def _stray_cell(table: Table, others: list[int]) -> str:
    """Return a sentence on the first cell that keeps a column from being one of 0 and 1, if few cells do."""
    for index in others:
        strays = [(line, cells[index]) for line, cells in table.rows if cells[index].lower() not in FLAGS]
        if strays and sum(bool(cell) for cell in table.column(index)) > 5 * len(strays):
            line, cell = strays[0]
            return f" {table.names[index]!r} would be a column of 0 and 1, but {table.origin(line)} has {cell!r}."
    return ""


def _leads(table: Table, others: list[int]) -> list[SuggestedOptions]:
    """Return the columns of 0 and 1 together, each column that has more than one value, and then label1, label2…"""
    flags = [index for index in others if all(cell.lower() in FLAGS for cell in table.column(index))]
    together = [",".join(table.names[index] for index in flags)] if len(flags) > 1 and table.header else []
    alone = [table.names[index] for index in others if len(set(table.column(index))) > 1]
    leads: list[SuggestedOptions] = [{"label_column": name} for name in [*together, *alone][:12]]
    numbered = [
        table.names[at] for at in others if not table.header or is_label_header(table.names[at].rstrip("0123456789"))
    ]
    return leads + [{"label_column": ",".join(numbered), "multi_label": True}] * (len(numbered) > 1)
