"""A CSV or TSV of file and label, as on Kaggle, or with a column for each class, as from Roboflow."""

import posixpath
import re
from collections.abc import Iterator

from traindock_core.errors import Invalid

from ..findings import Findings
from ..samples import Sample
from ..tree import stem, suffix
from .class_names import is_names_file
from .multi_label import WHOLE_LABELS, divided
from .reading import Reading
from .split_names import split_named, split_within
from .table_columns import FLAGS, SPLIT_FLAGS, columns_of_test_labels, is_label_header, is_split_column, label_columns
from .table_shape import Table, find_table, plain

_SUBMISSION = re.compile(r"submission|sample[\W_]*(sub|solution)", re.IGNORECASE)
_BOX_HEADER = re.compile(r"(bbox|box|roi)?(xmin|x1)|bbox(es|x)?")
_NO_CLASS = ("unlabeled", "unlabelled")


def read(reading: Reading) -> list[Sample]:
    samples: list[Sample] = []
    image_stems = {stem(path) for path in reading.tree.images}
    trained_on: set[str] = set()  # the headers of the label columns, which a test table must share
    paths = reading.label_files(".csv", ".tsv", ".txt")
    for path in sorted(paths, key=lambda path: _is_for_test(path, reading)):
        is_text = suffix(path) == ".txt"
        if _SUBMISSION.search(stem(path)) or (is_text and stem(path) in image_stems):
            continue  # Kaggle's sample has made-up labels; a text beside each image is a caption or boxes
        doubts = Findings()
        table = find_table(path, reading.text(path, doubts), reading.finder.knows, reading.options.file_column)
        if table and is_names_file(path, table.column(table.file_column), reading):
            continue
        found = list(_samples(table, trained_on, reading)) if table and len(table.names) > 1 else []
        samples += found
        if found:
            reading.findings.add(doubts)
            reading.accounted_for.add(path)
        elif not is_text and not (table and _is_for_test(path, reading)):
            reading.findings.note("unused_label_file", path)
    return samples


def _is_for_test(path: str, reading: Reading) -> bool:
    return reading.finder.split_of_label_file(path) == "test"


def _samples(table: Table, trained_on: set[str], reading: Reading) -> Iterator[Sample]:
    chosen = reading.options.label_column
    others = [index for index in range(len(table.names)) if index != table.file_column]
    split_columns = [index for index in others if is_split_column(table, index, others, chosen)]
    others = [index for index in others if index not in split_columns and any(table.column(index))]
    if for_test := _is_for_test(table.path, reading):
        others = columns_of_test_labels(table, others, trained_on, reading)
    if not others:
        yield from _labelled_by_folder(table, split_columns, reading)
        return
    columns = label_columns(table, others, reading)
    if table.header and not for_test:
        trained_on.update(plain(table.names[index]) for index in columns)
    if table.header and len(columns) == 1 and not is_label_header(name := table.names[columns[0]]):
        reading.guessed_column = f"the column {name!r} of {table.path}"
    if len(columns) == 1 and any(_BOX_HEADER.fullmatch(plain(name)) for name in table.names):
        reading.findings.note("unused_boxes", table.path)
    reading.finder.survey(table.path, table.column(table.file_column))
    own_split = reading.finder.split_of_label_file(table.path)
    for (line, cells), label in zip(table.rows, _labels(table, columns, reading), strict=True):
        origin = f"{table.path} line {line}"
        split = _split([(table.names[index], cells[index]) for index in split_columns], origin, reading)
        reference = cells[table.file_column] or "an empty cell"
        if label and (path := reading.find(reference, table.path, split or own_split, origin)):
            yield Sample(path, label, split, origin=origin, listed_in=table.path)


def _labelled_by_folder(table: Table, split_columns: list[int], reading: Reading) -> list[Sample]:
    """For a table that gives only the splits of images in class folders. Any other with no labels gives nothing."""
    samples = []
    for line, cells in table.rows if split_columns else ():
        origin = f"{table.path} line {line}"
        split = _split([(table.names[index], cells[index]) for index in split_columns], origin, reading)
        if path := reading.find(cells[table.file_column], table.path, split, origin):
            samples.append(
                Sample(path, posixpath.basename(posixpath.dirname(path)), split, origin=origin, listed_in=table.path)
            )
    return samples if len({one.label for one in samples if not split_within(one.label)}) > 1 else []


def _split(cells: list[tuple[str, str]], origin: str, reading: Reading) -> str:
    """From a row's split columns, each with its header. Empty where they name none."""
    flags = [
        (SPLIT_FLAGS[plain(column)], FLAGS[value.lower()])
        for column, value in cells
        if plain(column) in SPLIT_FLAGS and value.lower() in FLAGS
    ]
    if flags:
        return next((marked for (marked, _), is_set in flags if is_set), flags[0][0][1])
    if not cells:
        return ""
    column, value = cells[0]
    if not value:
        reading.findings.note("guessed_split", origin)
    elif not split_named(value):
        message = f"{origin}: {column} is {value!r}. Use train, validation or test, or remove the column."
        raise Invalid("bad_label_file", message)
    return split_named(value) or ""


def _labels(table: Table, columns: list[int], reading: Reading) -> list[str]:
    """One for each row; empty where it has none."""
    mend = ""
    if len(columns) > 1:
        classes = {index: table.names[index] for index in columns if plain(table.names[index]) not in _NO_CLASS}
        reading.classes += classes.values()
        marked = [[name for index, name in classes.items() if FLAGS[cells[index].lower()]] for _, cells in table.rows]
    else:
        are_tags = plain(table.names[columns[0]]) == "tags"
        marked, mend = divided(table.column(columns[0]), table.path, reading, are_tags=are_tags), f" {WHOLE_LABELS}"
    if several := [(row, labels) for row, labels in zip(table.rows, marked, strict=True) if len(labels) > 1]:
        (line, cells), labels = several[0]
        raise Invalid(
            "multi_label",
            f"{table.path} line {line} gives {cells[table.file_column]} more than one label ({', '.join(labels)}); "
            f"{len(several):,} such in all. Multi-label data is not supported: leave each image one label.{mend}",
        )
    return [labels[0] if labels else "" for labels in marked]
