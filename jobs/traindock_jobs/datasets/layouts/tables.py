"""A CSV or TSV of file and label, as on Kaggle, or with a column for each class, as from Roboflow."""

import re
from collections.abc import Iterator

from traindock_core.errors import Invalid

from ..findings import Findings
from ..samples import Sample
from ..tree import stem, suffix
from .reading import Reading
from .split_names import split_named, split_of
from .table_shape import Table, find_table, plain

_LABEL_HEADER = re.compile(r"(label|class|classes|category|target|tag|breed|species|diagnosis|dx)s?(name|id|idx)?|y")
_SPLIT_HEADERS = ("split", "set", "subset", "dataset", "partition", "usage", "phase")
_FLAG_HEADERS = {"isvalid": "validation", "isval": "validation", "istest": "test"}
_FLAGS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False, "": False}
_NO_CLASS = ("unlabeled", "unlabelled")


def read(reading: Reading) -> list[Sample]:
    samples: list[Sample] = []
    image_stems = {stem(path) for path in reading.tree.images}
    for path in reading.label_files(".csv", ".tsv", ".txt"):
        is_text = suffix(path) == ".txt"
        if "submission" in stem(path).lower() or (is_text and stem(path) in image_stems):
            continue  # Kaggle's sample has made-up labels; a text beside each image is a caption or boxes
        doubts = Findings()
        table = find_table(path, reading.text(path, doubts), reading.finder.knows, reading.options.file_column)
        found = list(_samples(table, reading)) if table and len(table.names) > 1 else []
        samples += found
        if found:
            reading.findings.add(doubts)
        elif not is_text and not (table and split_of(path) == "test"):
            reading.findings.note("unused_label_file", path)
    return samples


def _samples(table: Table, reading: Reading) -> Iterator[Sample]:
    others = [index for index in range(len(table.names)) if index != table.file_column]
    split_column = next((index for index in others if _is_split_column(table, index, others)), None)
    others = [index for index in others if index != split_column and any(table.column(index))]
    if not others or (split_of(table.path) == "test" and not _has_labels(table, others, reading)):
        return  # a list of images to predict
    labels = _labels(table, others, reading)
    for (line, cells), label in zip(table.rows, labels, strict=True):
        origin = f"{table.path} line {line}"
        split = split_of(table.path)
        if split_column is not None:
            split = _split(table.names[split_column], cells[split_column], origin, reading) or split
        reference = cells[table.file_column]
        if label and (path := reading.find(reference or "an empty cell", table.path, split, origin)):
            yield Sample(path, label, split or reading.folder_split(path), origin=origin)


def _is_split_column(table: Table, index: int, others: list[int]) -> bool:
    name, values = plain(table.names[index]), set(table.column(index)) - {""}
    if name in _FLAG_HEADERS or (name in _SPLIT_HEADERS and any(map(split_named, values))):
        return True
    return len(others) > 1 and bool(values) and all(map(split_named, values)) and not _LABEL_HEADER.fullmatch(name)


def _split(column: str, value: str, origin: str, reading: Reading) -> str | None:
    if (flagged := _FLAG_HEADERS.get(plain(column))) and value.lower() in _FLAGS:
        return flagged if _FLAGS[value.lower()] else "train"
    if not value:
        reading.findings.note("guessed_split", origin)
    elif not split_named(value):
        raise Invalid("bad_label_file", f"{origin}: {column} is {value!r}. Use train, validation or test.")
    return split_named(value)


def _has_labels(table: Table, others: list[int], reading: Reading) -> bool:
    if chosen := reading.options.label_column:
        return bool({plain(chosen), *map(plain, chosen.split(","))} & set(map(plain, table.names)))
    return len(others) == 1 or _is_one_hot(table, others) or bool(_named_as_labels(table, others))


def _named_as_labels(table: Table, others: list[int]) -> list[int]:
    return [index for index in others if _LABEL_HEADER.fullmatch(plain(table.names[index]))]


def _is_one_hot(table: Table, others: list[int]) -> bool:
    flags = all(cells[index].lower() in _FLAGS for _, cells in table.rows for index in others)
    return table.header is not None and len(others) > 1 and flags


def _labels(table: Table, others: list[int], reading: Reading) -> list[str]:
    """One for each row; empty where it has none."""
    chosen = reading.options.label_column
    if not chosen:  # a spreadsheet's or pandas' row numbers say nothing
        others = [index for index in others if not _counts_rows(table, index)] or others
    if several_chosen := chosen and "," in chosen and plain(chosen) not in map(plain, table.names):
        others = [_label_column(table, others, name) for name in (chosen or "").split(",")]
        if not _is_one_hot(table, others):
            raise Invalid("bad_label_file", f"The columns {chosen} of {table.path} must hold only 0 and 1.")
    if several_chosen or (not chosen and not _named_as_labels(table, others) and _is_one_hot(table, others)):
        classes = {index: table.names[index] for index in others if plain(table.names[index]) not in _NO_CLASS}
        reading.classes += classes.values()
        marked = [[name for index, name in classes.items() if _FLAGS[cells[index].lower()]] for _, cells in table.rows]
    else:
        column = table.column(_label_column(table, others, chosen))
        alone = set(column)
        parts = {cell: _parts(cell, alone) for cell in alone}
        marked = [parts[cell] for cell in column]
    if several := [(row, labels) for row, labels in zip(table.rows, marked, strict=True) if len(labels) > 1]:
        (line, cells), labels = several[0]
        raise Invalid(
            "multi_label",
            f"{table.path} line {line} gives {cells[table.file_column]} more than one label ({', '.join(labels)}); "
            f"{len(several):,} such in all. Multi-label data is not supported: leave each image one label.",
        )
    return [labels[0] if labels else "" for labels in marked]


def _counts_rows(table: Table, index: int) -> bool:
    column = table.column(index)
    return len(column) > 2 and all(map(str.isdecimal, column)) and len(set(column)) == len(column)


def _label_column(table: Table, others: list[int], chosen: str | None) -> int:
    listing = ", ".join(table.names)
    if chosen:
        for index, name in enumerate(table.names):
            if plain(name) == plain(chosen):
                return index
        raise Invalid("bad_label_file", f"{table.path} has no column {chosen!r}. It has: {listing}.")
    candidates = _named_as_labels(table, others) or others
    # A class's number beside its name is one label said twice.
    combinations = len(set(zip(*map(table.column, candidates), strict=True)))
    if all(len(set(table.column(index))) == combinations for index in candidates):
        worded = [index for index in candidates if not all(cell.isdecimal() for cell in table.column(index) if cell)]
        if len(candidates) == 1 or len(worded) == 1:
            return (worded or candidates)[0]
    raise Invalid(
        "ambiguous_label_column",
        f"{table.path} has the columns {listing}. Set `label_column` to one of them or, where each class has "
        "a column of 0 and 1, to those with commas between.",
    )


def _parts(cell: str, alone: set[str]) -> list[str]:
    """The labels in a cell. A comma or a space divides only where the pieces are also labels by themselves."""
    if listed := re.fullmatch(r"\[(.*)\]", cell):
        return [part.strip(" '\"") for part in listed[1].split(",") if part.strip()]
    for divider in "|;, ":
        parts = [part.strip() for part in cell.split(divider) if part.strip()]
        if len(parts) > 1 and (divider == "|" or set(parts) <= alone):
            return parts
    return [cell] if cell else []
