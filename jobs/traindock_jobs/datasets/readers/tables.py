"""Read the labels and splits of a table, from any format, whose columns' meanings are given."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from traindock_core.errors import Invalid

from ..sheets import Row
from ..split_names import split_named
from ..spreadsheet_damage import refuse_damaged, shows_damage
from .annotations import Annotation, LabelFile, stated_split
from .cells import NO, UNCERTAIN, YES, list_items, mark

# The header of a column of marks, and the splits of the rows that are marked and of those that are not.
SPLIT_FLAG = re.compile(r"(?:is)?(val|valid|validation|test|testing|holdout|heldout|train|training)(?:image|img)?")
_NO_CLASS = ("unlabeled", "unlabelled")


@dataclass(frozen=True)
class Table:
    """A table has a row for each image that it names, or several."""

    path: str
    header: list[str] | None
    rows: list[Row]  # all equally wide
    file_column: int
    layout: str = "csv"
    is_exact: Callable[[str], bool] = bool  # whether a cell is stored as text, which no spreadsheet changes

    @cached_property
    def names(self) -> list[str]:
        """Return the columns' headers. A column with none goes by its number."""
        given = self.header or [""] * len(self.rows[0][1])
        return [name or str(number) for number, name in enumerate(given, 1)]

    @cached_property
    def values(self) -> list[set[str]]:
        """Return each column's distinct cells."""
        return [set(self.column(index)) for index in range(len(self.names))]

    def column(self, index: int) -> list[str]:
        """Return a column's cells."""
        return [cells[index] for _, cells in self.rows]

    def refuse_damage(self, index: int, known: Container[str] = ()) -> None:
        """Raise `Invalid` if a spreadsheet has changed a cell of a column, other than the `known` ones."""
        damaged = {cell for cell in self.values[index] if shows_damage(cell) and not self.is_exact(cell)}
        rows = self.rows if damaged else ()
        refuse_damaged(
            (self.origin(at), row[index]) for at, row in rows if row[index] in damaged and row[index] not in known
        )

    def origin(self, line: int) -> str:
        """Return a row's place, for messages."""
        return f"{self.path} {'entry' if self.layout in ('json', 'parquet') else 'line'} {line}"


# Each form in which a table gives labels, and its words in the report.
Form = Literal["text", "names", "marks", "row_of_marks", "annotators", "first_word", "folder"]
_HOW: dict[Form, str] = {
    "text": "the label in column {!r}",
    "names": "a label in each of several columns",
    "marks": "a column of 0 and 1 for each class",
    "row_of_marks": "a 0 or 1 for each class, from column {!r}",
    "annotators": "a column for each annotator",
    "first_word": "the first word in column {!r}",
    "folder": "a list of images, each labelled by its folder",
}


@dataclass(frozen=True)
class Columns:
    """The meanings of a table's columns, by their positions."""

    labels: list[int]
    form: Form
    splits: list[int]
    presence: int | None = None  # says whether the row's label applies
    annotator: int | None = None
    has_opinions: bool = False  # whether each of an image's rows is another annotator's, though no column says whose


def plain(name: str) -> str:
    """Return a header without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name).lower()


def padded(path: str, rows: list[Row], header: list[str] | None) -> list[Row]:
    """Return rows of one width. Raise `Invalid` for one that is wider than the header."""
    width = len(header) if header else max(len(cells) for _, cells in rows)
    if wide := next(((line, cells) for line, cells in rows if len(cells) > width), None):
        raise Invalid(
            "bad_label_file",
            f"{path} line {wide[0]} has {len(wide[1])} cells ({', '.join(wide[1])[:200]}) and the header has "
            f"{width}. Put quotes around a cell that has a delimiter in it, and several labels in one cell.",
        )
    return [row if len(row[1]) == width else (row[0], row[1] + [""] * (width - len(row[1]))) for row in rows]


def folder_in(reference: str) -> str:
    """Return the name of the folder in a path from any system."""
    return posixpath.basename(posixpath.dirname(reference.replace("\\", "/")))


def row_of_marks(cell: str) -> list[int | None]:
    """Return the marks in a cell such as `0 1 1` or `[0, 1, 1]`."""
    return list(map(mark, list_items(cell) or re.split(r"[\s,;|]+", cell)))


def read(table: Table, columns: Columns, uncertain: str | None) -> LabelFile:
    """Return an annotation for each row, or for each annotator's cell. `uncertain` is the option."""
    how = _HOW[columns.form].format(*(table.names[at] for at in columns.labels))
    how += "".join(f", the split in column {table.names[at]!r}" for at in columns.splits[:1])
    classes = {at: table.names[at] for at in columns.labels if plain(table.names[at]) not in _NO_CLASS}
    if columns.form == "marks" and len(set(classes.values())) < len(classes):
        twice = max(names := list(classes.values()), key=Counter(names).__getitem__)
        raise Invalid("bad_label_file", f"{table.path} has several columns called {twice!r}. Join or rename them.")
    applying, annotations = (YES, UNCERTAIN) if uncertain == "positive" else (YES,), list[Annotation]()
    for (line, cells), split in zip(table.rows, row_splits(table, columns.splits), strict=True):
        row = partial(Annotation, table.path, table.origin(line), cells[table.file_column], split=split)
        if columns.form == "annotators":
            annotations += [row(cell=cells[at], annotator=table.names[at]) for at in columns.labels if cells[at]]
            continue
        marks = _marks_in(cells, table, columns, classes)
        labels = [label for label, value in marks.items() if value in applying and label]
        annotator = str(line) * columns.has_opinions if columns.annotator is None else cells[columns.annotator]
        skipped = "uncertain_labels" if uncertain == "skip" and UNCERTAIN in marks.values() else ""
        cell = labels.pop() if labels and columns.form == "text" else ""  # which may yet be divided
        annotations.append(row(tuple(labels), cell=cell, annotator=annotator, skipped=skipped))
    return LabelFile(table.path, how, annotations, list(classes.values()) if columns.form == "marks" else ())


def _marks_in(cells: list[str], table: Table, columns: Columns, classes: dict[int, str]) -> dict[str, int | None]:
    """Return the labels that a row speaks of, each with whether it applies."""
    if columns.form == "marks":
        return {name: mark(cells[at]) for at, name in classes.items()}
    if columns.form == "names":
        return {cells[at]: YES for at in columns.labels}
    if columns.form == "folder":
        return {folder_in(cells[table.file_column]): YES}
    text = " ".join(cells[at] or "0" for at in columns.labels) if len(columns.labels) > 1 else cells[columns.labels[0]]
    if columns.form == "row_of_marks":
        return {str(number): value for number, value in enumerate(row_of_marks(text))}
    if columns.form == "first_word":
        return {text.partition(" ")[0]: YES}
    if table.path.endswith(".lst"):
        text = re.sub(r"^(\d+)\.0+$", r"\1", text)  # MXNet writes a class's number as a float
    return {text: YES if columns.presence is None else mark(cells[columns.presence])}


def row_splits(table: Table, columns: list[int]) -> Iterator[str]:
    """Yield each row's split, from columns that name or flag it. With no such column, each is empty."""
    flags = {
        at: split_named(flag[1]) or "test" for at in columns if (flag := SPLIT_FLAG.fullmatch(plain(table.names[at])))
    }
    for line, cells in table.rows:
        if marks := [(split, mark(cells[at])) for at, split in flags.items() if mark(cells[at]) in (YES, NO)]:
            unmarked = "test" if marks[0][0] == "train" else "train"
            yield next((split for split, value in marks if value == YES), unmarked)
        else:
            yield stated_split(cells[columns[0]], table.names[columns[0]], table.origin(line)) if columns else ""
