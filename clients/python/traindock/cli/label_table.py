"""The table in which a person labels an inbox's images. It is a CSV file, which a spreadsheet may have saved."""

import codecs
import csv
import hashlib
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path

from ..errors import UsageError, file_errors
from ..generated.models import InboxImage
from ..owned_files import move_into_place, partial_path

SKIP = "(skip)"  # in place of the label of an image that is of no class

_HEADER = ("number", "file", "label", "suggestion", "probability", "reason", "id")
_FORMULA = r"['=+\-@\t\r]"
# What a spreadsheet may make of other text: a number, a date, an error, or `?` for a letter that it cannot save.
_CHANGED = re.compile(r"[\W\d]*\d[\W\d]*|[\d.,]+E[+-]\d+|\d+[-. ]+\w{3,4}\.?|\w{3}[-. ]\d+|[#=].*|.*\?.*")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    """One image's row, with its cells as they were saved."""

    place: str  # the file and the line, for messages
    number: str
    file: str
    id: str
    label: str
    suggestion: str


def write_table(images: Sequence[InboxImage], path: Path) -> None:
    """Write a row for each image. The column `label` is blank, so that only what a person writes is a label."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(_HEADER)
    for number, one in enumerate(images, 1):
        name = f"'{one.name}" if re.match(_FORMULA, one.name) else one.name
        suggestion = "" if one.suggested_labels is None else _as_cell(one.suggested_labels)
        reason = "fits_no_class" if one.fits_no_class else one.reason
        writer.writerow((number, name, "", suggestion, one.probability, reason, one.id))
    content = text.getvalue().encode("utf-8-sig", errors="replace")
    with file_errors("write to", path):
        partial_path(path).write_bytes(content)
        move_into_place(path, hashlib.sha256(content).hexdigest())


def read_table(path: Path) -> list[Row]:
    """Return the rows of a table that has the column `label`, and `id` or `file`."""
    with file_errors("read", path):
        content = path.read_bytes()
    if content.startswith(_WORKBOOKS):
        raise UsageError(f'{path} is a workbook. Save it as "CSV UTF-8".')
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    lines = io.StringIO(content.decode(encoding, errors="replace"), newline="").readlines()
    for start, line in enumerate(lines):
        for delimiter in ",;\t":
            header = [cell.strip().strip('"').lower() for cell in line.split(delimiter)]
            if header.count("label") != 1 or not {"id", "file"} & set(header):
                continue
            if re.match(r'"number,|number,.*id;', line):
                raise UsageError(f"A spreadsheet opened {path} as one column. Import it with commas as separators.")
            return list(_rows(path, lines, start + 1, delimiter, header))
    raise UsageError(f"{path} has no header with one column `label`, and a column `file` or `id`.")


def parse_labels(text: str, classes: Sequence[str]) -> list[str]:
    """Return the labels in `cat`, in `cat;dog`, or in a JSON list such as `["007"]`."""
    if text in classes:
        return [text]
    if not text.startswith("["):
        if labels := [part.strip() for part in text.split(";") if part.strip()]:
            return labels
    else:
        with suppress(ValueError):
            listed = json.loads(re.sub("[“”„]", '"', text))  # a spreadsheet curls the quotes that are typed
            if all(isinstance(one, str) for one in listed):
                return list(listed)
    raise UsageError(f'{text!r} is no label. Write cat, or cat;dog for several, or a list such as ["cat", "dog"].')


def labels_in_cell(cell: str, classes: Sequence[str], place: str) -> list[str]:
    """Return the labels that a person wrote in a cell. Raise `UsageError` if a spreadsheet has left that in doubt."""
    if "\ufffd" in cell:
        raise UsageError(f'{place} is not UTF-8. Save the table as "CSV UTF-8".')
    alike = [name for name in classes if _number(name) == value] if (value := _number(cell)) is not None else []
    if len(alike) == 1:
        return alike
    is_list = cell.startswith("[") or ";" in cell  # which a spreadsheet leaves as it is
    if alike or (cell not in classes and not is_list and _CHANGED.fullmatch(cell)):
        doubt = f"could be {' or '.join(map(repr, alike))}" if alike else "is no class of the inbox"
        raise UsageError(
            f"{place} has {cell!r}, which {doubt}. A spreadsheet changes labels that look like numbers, dates or "
            f"formulas. Write such a label as a list, as in {_as_cell(alike[:1] or ['007'])}."
        )
    try:
        return parse_labels(cell, classes)
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None


def _rows(path: Path, lines: list[str], start: int, delimiter: str, header: list[str]) -> Iterator[Row]:
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            place = f"{path} line {start + reader.line_num}"
            cells = [re.sub(f"^'(?={_FORMULA})", "", cell.strip()) for cell in cells]
            if any(cells[len(header) :]):
                raise UsageError(f"{place} has more cells than the header. Put a cell with {delimiter!r} in quotes.")
            row = dict(zip(header, cells, strict=False))
            if any(cells) and [cell.lower() for cell in cells] != header:
                yield Row(place, *(row.get(name, "") for name in ("number", "file", "id", "label", "suggestion")))
    except csv.Error as error:
        raise UsageError(f"{path} line {start + reader.line_num} is not valid CSV: {error}.") from None


def _as_cell(labels: Sequence[str]) -> str:
    """Return `cat;dog`, or a JSON list wherever a spreadsheet or `parse_labels` could take that for something else."""
    is_safe = labels and all(re.fullmatch(r"[^\W\d][^\d;?]*", one) for one in labels)
    return ";".join(labels) if is_safe else json.dumps(list(labels), ensure_ascii=False)


def _number(text: str) -> Decimal | None:
    with suppress(InvalidOperation):
        return Decimal(text.replace(",", ".")) if re.fullmatch(r"[-+]?[\d.,]+", text) else None
    return None
