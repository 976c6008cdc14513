"""Read a table that has a row for each box, and whose columns' meanings are given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from traindock_core.errors import Invalid

from ..label_checks import MISSING
from ..samples import SHARES, Box
from ..sheets import Row
from ..split_names import split_named
from .annotations import UNASSIGNED, Annotation, LabelFile, stated_split
from .box_forms import LARGEST_SHARE, Size, are_shares, around, edges_of
from .box_units import SCALES
from .cells import YES, mark
from .exports import with_the_rest_unassigned
from .tables import Table, row_splits

ONLY_CLASS = "object"  # of a table that names none

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_PERHAPS_THOUSANDS = re.compile(r"[1-9]\d?[.,]\d{3}")


@dataclass(frozen=True, kw_only=True)
class BoxColumns:
    """The meanings of a table's columns, by their positions."""

    numbers: Sequence[int]  # four columns, or one that has all four, or eight for four corners
    forms: Sequence[str]  # of `BOX_FORMATS`: those that the headers allow
    unit: str = ""  # that the headers state: pixels, shares, or one of `SCALES`
    size: Sequence[int] = ()  # the image's width and height
    label: int | None = None
    splits: Sequence[int] = ()
    crowd: int | None = None
    difficult: int | None = None
    annotator: int | None = None


def is_number(cell: str) -> bool:
    """Return whether a cell is a number, with either decimal mark."""
    return bool(_NUMBER.fullmatch(cell))


def numbers_in(cells: Sequence[str], columns: Sequence[int]) -> list[float] | None:
    """Return a row's four numbers, or none if its cells are blank, or None if they are anything else."""
    words = [cells[at] for at in columns]
    if all(not word or word == "[]" or MISSING.fullmatch(word) for word in words):
        return []
    words = re.split(r"[\s,;]+", words[0].strip("[]() ")) if len(words) == 1 else words
    whole = 100 if all(word.endswith("%") for word in words) else 1
    words = [word[:-1].rstrip() for word in words] if whole > 1 else words
    if len(words) != max(4, len(columns)) or not all(map(is_number, words)):
        return None
    numbers = [float(word.replace(",", ".")) / whole for word in words]
    return numbers if len(numbers) == 4 else [end(numbers[axis::2]) for end in (min, max) for axis in (0, 1)]


def sized_rows(table: Table, columns: BoxColumns) -> list[tuple[list[float] | None, Size | None]]:
    """Return each row's `numbers_in`, and the size of the picture that they are on, if the table tells."""
    cells = set[str]().union(*(table.values[at] for at in (*columns.numbers, *columns.size)))
    marked = sorted(cell for cell in cells if is_number(cell) and not cell.lstrip("-").isdecimal())
    marked = [] if columns.unit in SCALES else marked
    if marked and all(map(_PERHAPS_THOUSANDS.fullmatch, marked)) and any(len(cell) == 3 for cell in cells):
        message = f"{table.path} has {marked[0]!r} among whole numbers, which may be a fraction or be thousands."
        raise Invalid("bad_label_file", f"{message} Save its numbers without a mark between the thousands.")
    rows = [numbers_in(cells, columns.numbers) for _, cells in table.rows]
    in_shares = are_shares(list(filter(None, rows)))  # which some columns that are called percent hold too
    if not in_shares and (scale := SCALES.get(columns.unit)):
        rows = [numbers and [number / scale for number in numbers] for numbers in rows]
        in_shares = are_shares(list(filter(None, rows)))
    if in_shares:
        return [(None if numbers and max(numbers) > LARGEST_SHARE else numbers, SHARES) for numbers in rows]
    if columns.unit not in ("", "pixels") and any(rows):
        cause = f"The numbers in {table.path} are too large for {columns.unit}, as its header calls them."
        raise Invalid(
            "ambiguous_boxes", f"{cause} End the names of the box's columns in _percent, _thousandths or _px."
        )
    return [(numbers, _size(cells, columns.size)) for numbers, (_, cells) in zip(rows, table.rows, strict=True)]


def _size(cells: list[str], columns: Sequence[int]) -> Size | None:
    sides = [float(cells[at].replace(",", ".")) for at in columns if is_number(cells[at])]
    return (sides[0], sides[1]) if len(sides) == 2 and all(sides) else None


def read(table: Table, columns: BoxColumns, form: str, no_label: str | None) -> LabelFile:
    """Return an annotation for each row. One with no class and no numbers says that its image shows no object."""
    placeholders = {word.strip() for word in (no_label or "").split(",")} - {"blank"}
    splits, annotations = row_splits(table, list(columns.splits)), []
    for (line, cells), split, (numbers, size) in zip(table.rows, splits, sized_rows(table, columns), strict=True):
        label = ONLY_CLASS * bool(numbers) if columns.label is None else cells[columns.label]
        annotator = "" if columns.annotator is None else cells[columns.annotator]
        row = Annotation(table.path, table.origin(line), cells[table.file_column], split=split, annotator=annotator)
        if numbers is None:
            row = replace(
                row,
                origin=f"{row.origin}: its box is not four numbers like the others",
                skipped="unreadable_annotation",
            )
        elif numbers and not (label and label in placeholders):
            flags = (at is not None and mark(cells[at]) == YES for at in (columns.crowd, columns.difficult))
            crowd, difficult = flags
            is_missing = MISSING.fullmatch(label) and no_label != "blank"
            box = Box(*edges_of(numbers, form), size, crowd, difficult)
            row = replace(row, labels=[label * (not is_missing)], box=box, is_outline=len(columns.numbers) > 4)
        elif label and not (label in placeholders or MISSING.fullmatch(label)):
            origin = f"{row.origin}: it has no box. If {label!r} means no object, set `no_label`"
            row = replace(row, origin=origin, skipped="unreadable_annotation")
        annotations.append(row)
    how = f"a box in each row, as {form} in {', '.join(table.names[at] for at in columns.numbers)}"
    how += "" if columns.label is None else f", its class in column {table.names[columns.label]!r}"
    options = {"box_format": form} if len(columns.forms) > 1 else {}
    warnings = [("unnamed_classes", f"{table.path} has no column of classes")] * (columns.label is None)
    return LabelFile(table.path, how, annotations, options=options, warnings=warnings)


def is_vertex_table(rows: Sequence[Row]) -> bool:
    """Return whether the rows are Vertex AI's or AutoML's: a split, an address, a class, and two or four corners."""
    parts = [_vertex_parts(cells) for _, cells in rows]
    boxes = [corners for _, reference, _, corners in parts if corners and "://" in reference]
    return any(
        sum(map(bool, corners)) in (4, 8) and len(corners) == 8 and all(map(is_number, filter(None, corners)))
        for corners in boxes[:100]
    )


def read_vertex(path: str, rows: Sequence[Row]) -> LabelFile:
    """Return an annotation for each row of such a table."""
    return LabelFile(path, "the boxes in an export of Vertex AI", with_the_rest_unassigned(list(_vertex(path, rows))))


def _vertex(path: str, rows: Sequence[Row]) -> Iterator[Annotation]:
    for line, cells in rows:
        (use, reference, label, corners), origin = _vertex_parts(cells), f"{path} line {line}"
        row = Annotation(path, origin, reference, split=use and stated_split(use, "its first cell", origin))
        try:
            points = [float(cell.replace(",", ".")) for cell in corners if cell]
            yield replace(row, labels=[label], box=around(points, SHARES)) if label or points else row
        except ValueError:
            yield replace(row, origin=f"{origin}: it has no two corners", skipped="unreadable_annotation")


def _vertex_parts(cells: list[str]) -> tuple[str, str, str, list[str]]:
    has_use = not cells[0] or split_named(cells[0]) or cells[0].lower() == UNASSIGNED
    use, reference, label, *corners = [*([] if has_use else [""]), *cells, "", ""]
    return use, reference, label, corners[:8] if any(corners) else []
