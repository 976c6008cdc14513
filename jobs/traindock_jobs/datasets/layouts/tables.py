"""Read a table of file and label, as on Kaggle, or one with a column for each class, as from Roboflow."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal

from ..refusal import Refusal, SuggestedOptions
from ..samples import Sample
from ..split_names import split_of, split_within
from ..tree import stem, suffix
from .class_names import is_names_file
from .entries import Entry, to_samples
from .exports import read_vertex_csv
from .listings import parquet_table
from .multi_label import ColumnLabels, divided
from .reading import DELIMITED, Reading
from .table_columns import FLAGS, are_flags, columns_of_test_labels, has_boxes, label_columns, possible_label_columns
from .table_marks import presence_marks, with_plain_flags
from .table_shape import Table, find_table, is_label_header, plain
from .table_splits import row_splits, split_columns

_SUBMISSION = re.compile(r"submission|sample[\W_]*(sub|solution)", re.IGNORECASE)
_PREDICTIONS = re.compile(r"pred(s|ictions?|icted)?\b|probabilit|mistakes|errors", re.IGNORECASE)
_LABEL_AND_BOXES = re.compile(r"(\S+)(?: -?[\d.]+){4}(?: \1(?: -?[\d.]+){4})*")  # as in Kaggle's ImageNet
_RATER_HEADER = re.compile(r"(annotator|rater|worker|labell?er|reviewer|reader|user)(id|name)?")
_NO_CLASS = ("unlabeled", "unlabelled")


def read(reading: Reading) -> list[Sample]:
    """Return the samples of every CSV, TSV or other delimited file that labels images."""
    samples: list[Sample] = []

    def tables() -> Iterator[Table]:
        for path in candidate_files(reading, *DELIMITED):
            text = reading.text(path)
            if export := read_vertex_csv(path, text, reading):
                if found := to_samples(path, export[1], reading):
                    samples.extend(found)
                    reading.roles[path] = "labels", f"an export of {export[0]}"
            elif (table := find_table(path, text, reading.finder.knows, reading.options.file_column)) and not (
                is_names_file(path, table.column(table.file_column), reading)
            ):
                yield table

    from_tables = read_tables(tables(), reading)
    return samples + from_tables


def read_parquet(reading: Reading) -> list[Sample]:
    """Return the samples of every Parquet file that holds labelled images, or labels those beside it."""
    paths = candidate_files(reading, ".parquet")
    _refuse_several_configurations(paths, reading)
    tables = (parquet_table(path, reading) for path in paths)
    samples = read_tables(filter(None, tables), reading)
    for path in reading.roles.keys() & paths:
        if column := reading.tree.unpacked[path].image_column:
            reading.roles[path] = "labels", f"the image in column {column!r}, {reading.roles[path][1]}"
    return samples


def _refuse_several_configurations(paths: list[str], reading: Reading) -> None:
    """Refuse a Hugging Face repository that holds several datasets, each with a training split in its own folder."""
    training = [path for path in paths if reading.tree.unpacked[path].image_column and split_of(path) == "train"]
    parents = {posixpath.dirname(path) for path in training}
    folders = sorted({posixpath.dirname(one) if split_within(posixpath.basename(one)) else one for one in parents})
    if len(folders) > 1 and not reading.is_stated:
        leads = [{"exclude": ",".join(literal(other) for other in folders if other != one)} for one in folders[:4]]
        message = f"The folders {', '.join(folders[:6])} each hold a training split, and may be separate datasets."
        raise Refusal("ambiguous_layout", message, [*leads, {"layout": "parquet"}], only=True)


def candidate_files(reading: Reading, *suffixes: str) -> list[str]:
    """Return the files that may be tables of labels: those for training first, and those for testing last."""
    # A text or JSON beside each image has its caption or its boxes.
    paths = [
        path
        for path in reading.label_files(*suffixes)
        if (suffix(path) not in (".txt", ".json") or stem(path) not in reading.inventory.image_stems)
        and not holds_made_up_labels(path, reading)
    ]
    order = {"train": 0, "test": 2}
    return sorted(paths, key=lambda path: order.get(reading.finder.split_of_label_file(path) or "", 1))


def holds_made_up_labels(path: str, reading: Reading) -> bool:
    """Return whether a file is Kaggle's sample submission, or a model's predictions for a split."""
    words = stem(path).replace("_", " ")
    is_predicted = _PREDICTIONS.search(words) and split_within(_PREDICTIONS.sub("", words))
    return bool(_SUBMISSION.search(words) or (is_predicted and not reading.options.labels))


def read_tables(tables: Iterable[Table], reading: Reading) -> list[Sample]:
    """Return the tables' samples."""
    samples: list[Sample] = []
    trained_on: set[str] = set()  # the headers of the label columns, which a test table must share
    has_training_table = False
    for table in tables:
        split = reading.finder.split_of_label_file(table.path)
        try:
            found = _samples(table, trained_on, reading) if len(table.names) > 1 else []
        except Invalid:
            if split or not has_training_table or not _is_apart(table, samples, reading):
                raise
            continue  # it describes images that are in none of the splits, such as one sample of each class
        if found:
            samples += found
            has_training_table |= split == "train"
    return samples


def _is_apart(table: Table, samples: list[Sample], reading: Reading) -> bool:
    taken = {posixpath.dirname(sample.path) for sample in samples}
    images = [image for cell in table.column(table.file_column) for image in reading.finder.matches(cell)]
    return not any(posixpath.dirname(image) in taken or reading.finder.split_of(image) for image in images)


def _samples(table: Table, trained_on: set[str], reading: Reading) -> list[Sample]:
    splitting = split_columns(table, reading.options.label_column)
    others = possible_label_columns(table, splitting, reading.options)
    table = with_plain_flags(table, others, reading.options)
    if for_test := reading.finder.split_of_label_file(table.path) == "test":
        others = columns_of_test_labels(table, others, trained_on, reading)
    if not others:
        return _labelled_by_folder(table, splitting, reading)
    columns = label_columns(table, others, reading)
    headers = {plain(table.names[index]) for index in columns}
    how = "a column of 0 and 1 for each class" if are_flags(table, columns) else "a label in each of several columns"
    if len(columns) == 1:
        name = table.names[columns[0]]
        how = f"the label in column {name!r}" if table.header else f"the label in column {name}"
        if table.header and not is_label_header(name):
            reading.guessed_column = f"the column {name!r} of {table.path}"
        if (
            table.header
            and trained_on
            and not headers & trained_on
            and reading.guessed_column
            and not reading.is_stated
        ):
            message = f"{table.path} has no column like that of the labels in the other tables, but has {name!r}."
            raise Refusal("ambiguous_layout", message)
        if has_boxes(table):
            reading.findings.note("unused_boxes", table.path)
    reading.label_headers |= headers
    if table.header and not for_test:
        trained_on.update(headers)
    found, leads = _labels(table, columns, reading)
    rows = zip(table.rows, found.labels, row_splits(table, splitting, reading), strict=True)
    # Where people are named, an image's several rows may be their differing opinions.
    has_raters = any(_RATER_HEADER.fullmatch(plain(name)) for name in table.names)
    entries = [
        Entry(
            table.origin(line),
            cells[table.file_column],
            marked,
            split,
            found.is_unambiguous and (len(marked) > 1 or not has_raters),
        )
        for (line, cells), marked, split in rows
    ]
    if samples := to_samples(table.path, entries, reading, leads):
        how += "".join(f", the split in column {table.names[index]!r}" for index in splitting[:1])
        reading.roles[table.path] = "labels", how
    return samples


def _labelled_by_folder(table: Table, splitting: list[int], reading: Reading) -> list[Sample]:
    """Return the samples of a table that gives only splits, for images in class folders."""
    references = table.column(table.file_column) if splitting else []
    folders = {_folder_of(image) for reference in references for image in reading.finder.matches(reference)}
    if len({folder for folder in folders if not split_within(folder)}) < 2 or len(reading.label_files(*DELIMITED)) > 1:
        return []
    samples = []
    for (line, _), reference, split in zip(table.rows, references, row_splits(table, splitting, reading), strict=True):
        if path := reading.find(reference, table.path, split, table.origin(line)):
            samples.append(Sample(path, _folder_of(path), split, origin=table.origin(line), listed_in=table.path))
    reading.roles[table.path] = "splits", f"in column {table.names[splitting[0]]!r}"
    return samples


def _folder_of(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def _labels(table: Table, columns: list[int], reading: Reading) -> tuple[ColumnLabels, list[SuggestedOptions]]:
    """Return each row's labels, and the option that would keep a cell's label whole."""
    if are_flags(table, columns):
        classes = {index: table.names[index] for index in columns if plain(table.names[index]) not in _NO_CLASS}
        reading.classes += classes.values()
        marked = [[name for index, name in classes.items() if FLAGS[cells[index].lower()]] for _, cells in table.rows]
        return ColumnLabels(marked), []
    if len(columns) > 1:
        return ColumnLabels([[cells[index] for index in columns if cells[index]] for _, cells in table.rows]), []
    name, cells = table.names[columns[0]], table.column(columns[0])
    if suffix(table.path) == ".lst":  # MXNet writes a class's number as a float
        cells = [re.sub(r"^(\d+)\.0+$", r"\1", cell) for cell in cells]
    if plain(name) == "predictionstring" and all(map(_LABEL_AND_BOXES.fullmatch, cells)):
        reading.findings.note("unused_boxes", table.path)
        cells = [cell.split()[0] for cell in cells]
    files = table.column(table.file_column)
    repeats = len(set(zip(files, cells, strict=True))) > len(set(files))
    if repeats and not has_boxes(table) and (marks := presence_marks(table, columns[0])):
        cells = [cell if applies else "" for cell, applies in zip(cells, marks, strict=True)]
    found = divided(cells, table.path, reading, header=plain(name), are_whole=table.is_typed, repeats_images=repeats)
    return found, [{"multi_label": False}]
