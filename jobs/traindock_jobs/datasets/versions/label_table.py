"""Read a table of new labels, such as the one that a review writes."""

import re
from collections.abc import Collection, Iterable

from traindock_core.class_names import ClassNames
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES
from traindock_core.spreadsheets import unescaped
from traindock_core.wording import some_of

from ..detection.table_shape import find_table, is_label_header
from ..label_checks import MISSING, NO_NAME, describe_no_name
from ..labels import tidy
from ..readers.cells import split_labels
from ..readers.tables import Table, plain
from ..samples import Picture
from ..several_labels import SeveralLabels
from ..sheets import read_sheet
from ..spreadsheet_damage import Cell, repairs
from ..tree import Tree, suffix
from .names import ImageNames

_WHAT = "The table of labels"
_NO_LABELS = ("probability", "unknown", "margin", "split", "previouslabel", "sha256")  # columns of our own tables
_NEW_LABEL_HEADER = re.compile(r"(new|correct(ed)?|fixed|true|suggested)(label|class)|corrected|fixed|suggested")


def read_label_table(
    content: bytes,
    names: Collection[str],
    tree: Tree,
    classes: Collection[str],
    *,
    pictures: Iterable[Picture],
    multi_label: bool,
) -> tuple[dict[str, list[str]], str, bool]:
    """Return the labels for each image's name, the column's header, and whether it is the table of a download.

    `pictures` are those of the version that the table was written for. Raise `Invalid` for a row that is in doubt.
    """
    images, sheet = ImageNames(names), read_sheet(_WHAT, content, tree)
    tree.note_guessed_encodings([_WHAT], tree.findings)
    if not (table := find_table(_WHAT, sheet.rows, lambda cell: bool(images.matches(unescaped(cell))), None)):
        if len(sheet.rows) == 1 and any(map(is_label_header, sheet.rows[0][1])):
            return {}, "label", False  # a header, whose rows were all deleted
        raise Invalid("bad_label_file", f"{_WHAT} names no image of the dataset. It needs the columns file and label.")
    column, had = _label_column(table), {picture.name: picture.labels for picture in pictures}
    files = _file_cells(table)
    edits = [
        Cell(file.origin, tidy(unescaped(cell)), had.get(min(images.matches(file.text), default=""), ()))
        for file, cell in zip(files, table.column(column), strict=True)
    ]
    bare = [file for file in files if suffix(file.text) not in SUFFIXES]  # only these can be taken for numbers
    repaired_names = repairs(bare, set(names), sheet.is_exact) if bare else {}
    repaired = repairs(edits, classes, sheet.is_exact)
    for text, name in repaired.items():
        tree.findings.note("spreadsheet_damage", f"{text!r} was read as the class {name!r}")
    # Beside the present labels, a column of new ones is filled in only where they differ.
    may_be_blank = bool(_NEW_LABEL_HEADER.fullmatch(plain(table.names[column])))
    previous = next((at for at, name in enumerate(table.names) if plain(name) == "previouslabel"), column)
    labels: dict[str, list[str]] = {}
    for (_, cells), (origin, file, _), edit in zip(table.rows, files, edits, strict=True):
        if previous != column and not may_be_blank and cells[previous] == cells[column]:
            continue  # a review's row that was not edited, which must not undo what has been corrected since
        name = images.find(repaired_names.get(file, file), origin)
        if not (cell := repaired.get(edit.text, edit.text)) and may_be_blank:
            continue
        given = labels_in(cell, classes, f"{origin} gives {name}", multi_label=multi_label)
        for label in (label for label in given if label not in classes):
            if NO_NAME.fullmatch(label):
                raise Invalid("bad_label_file", f"{origin} has {describe_no_name(label)}")
            if MISSING.fullmatch(label):
                message = f"{origin} has the label {label!r}, which programs write where a label is missing."
                raise Invalid("placeholder_label", f"{message} If it is a new class, give it in `labels`.")
        if not (given or multi_label):
            raise Invalid("bad_label_file", f"{origin} gives {name} no label. Fill it in, or delete the row.")
        if not multi_label and labels.get(name, given) != given:
            raise SeveralLabels(f"{origin} labels {name} {cell!r}, and an earlier line {labels[name][0]!r}.")
        labels[name] = list(dict.fromkeys([*labels.get(name, ()), *given]))
    return labels, table.names[column], "sha256" in table.names and not may_be_blank


def labels_in(cell: str, classes: Collection[str], where: str, *, multi_label: bool) -> list[str]:
    """Return the labels in a text. With one label an image, a list of classes is refused, and makes no new class."""
    if multi_label:
        return split_labels(cell, classes)
    pieces = split_labels(cell) if cell not in classes else []
    if len(pieces) > 1 and any(map(ClassNames(classes).like, pieces)):
        raise SeveralLabels(f"{where} more than one label ({', '.join(pieces)}), and the dataset has one an image.")
    return [cell] if cell else []


def _file_cells(table: Table) -> list[Cell]:
    """Return each row's name for its image. A download has it in `original_name` where it could not be a file's."""
    own = [table.names.index(name) for name in ("original_name", "file") if name in table.names]
    first, second = own if len(own) == 2 and "sha256" in table.names else [table.file_column] * 2
    return [Cell(table.origin(line), unescaped(cells[first] or cells[second])) for line, cells in table.rows]


def _label_column(table: Table) -> int:
    others = {at: name for at, name in enumerate(table.names) if at != table.file_column}
    for fitting in (
        [at for at, name in others.items() if _NEW_LABEL_HEADER.fullmatch(plain(name))],
        [at for at, name in others.items() if plain(name) == "label"],
        [at for at, name in others.items() if is_label_header(name)],
        [at for at in others if len(others) == 1 and plain(others[at]) not in _NO_LABELS],
    ):
        if len(fitting) == 1:
            return fitting[0]
    message = f"{_WHAT} has the columns {some_of(table.names, 20)}. Give the one with the labels the header label."
    raise Invalid("bad_label_file", message)
