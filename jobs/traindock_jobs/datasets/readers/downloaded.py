"""Read a dataset that Traindock itself gave out: files, and a `labels.csv` or `.xlsx` that is taken at its word."""

import posixpath
import re
from urllib.parse import parse_qsl

from traindock_core.entities.datasets import (
    DOWNLOAD_COLUMNS,
    LABELLED_BY,
    LABELLERS,
    MULTI_LABEL_COLUMNS,
    VERDICT_COLUMNS,
)
from traindock_core.entities.ingest_options import parse_pixel_range
from traindock_core.errors import Invalid
from traindock_core.spreadsheets import AS_WRITTEN, is_fragile, unescaped
from traindock_core.store.dataset_files import SPLITS
from traindock_core.tasks import TASKS

from ..ambiguity import Ambiguity
from ..several_labels import SeveralLabels
from ..sheets import WORKBOOKS, Sheet
from ..split_names import split_named
from ..spreadsheet_damage import Cell, could_become, refuse_damaged, repairs, shows_damage
from ..tree import clean_path, stem, suffix
from .annotations import Annotation, LabelFile
from .cells import split_labels
from .reading import Reading
from .tables import padded


def read(reading: Reading) -> list[LabelFile]:
    """Return each such table of the upload."""
    paths = [path for path in reading.label_files(".csv", *WORKBOOKS) if stem(path) == "labels"]
    sheets = {path: sheet for path in paths if (sheet := _our_sheet(path, reading))}
    if len(set(map(posixpath.dirname, sheets))) < len(sheets):
        mend = "Delete the one that you did not edit, or name the other with `labels`."
        raise Invalid("bad_label_file", f"{' and '.join(sheets)} are tables of the same download. {mend}")
    return [file for path, sheet in sheets.items() if (file := _read(path, sheet, reading))]


def _our_sheet(path: str, reading: Reading) -> Sheet | None:
    if suffix(path) == ".csv" and "sha256" not in reading.text(path)[:1000]:
        return None
    sheet = reading.sheet(path)
    header = next((" ".join(cells) for _, cells in sheet.rows[:30] if "sha256" in cells), "")
    missing = [column for column in DOWNLOAD_COLUMNS if column not in header]
    if missing and set(missing) <= {"label", "split"}:
        message = f"{path} is the table of a downloaded dataset, but has lost its column {missing[0]}. Put it back."
        raise Invalid("bad_label_file", message)
    return None if missing else sheet


def _read(path: str, sheet: Sheet, reading: Reading) -> LabelFile | None:
    start, header = next((line, cells) for line, cells in sheet.rows if "sha256" in cells)
    if not any(set(header) >= set(ours) for ours in (DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS)):
        return None
    column = "labels" if "labels" in header else "label"
    multi_label = column == "labels" or bool(reading.options.multi_label)
    if multi_label and reading.options.multi_label is False:
        raise SeveralLabels(f"{path} is the table of a dataset with several labels an image.")
    options: dict[str, str | bool] = {"multi_label": multi_label}
    rows = {
        f"{path} line {line}": dict(zip(header, map(unescaped, cells), strict=True))
        for line, cells in padded(path, [row for row in sheet.rows if row[0] > start and row[1] != header], header)
    }
    _undo_damage(rows, column, sheet, reading)
    annotations = []
    for origin, row in rows.items():
        if not (split := split_named(row["split"] or "train")):
            message = f"{origin} has the split {row['split']!r}. Allowed: {', '.join(SPLITS)}."
            raise Invalid("bad_label_file", message)
        if stated := row["pixel_range"]:
            try:
                parse_pixel_range(stated)
            except ValueError as error:
                raise Invalid("bad_label_file", f"{origin} has the pixel_range {stated!r}. {error}") from None
            options["pixel_range"] = stated
        file = clean_path(posixpath.join(posixpath.dirname(path), row["file"]))
        labels = split_labels(row[column]) if multi_label else [row[column]]
        name = row["original_name"] or row["file"]
        if (by := row.get(LABELLED_BY, "")) not in LABELLERS or (by == "model" and split != "train"):
            allowed = f"Allowed: nothing, {', '.join(LABELLERS[1:])}. A model's label can only be in the split train."
            raise Invalid("bad_label_file", f"{origin} has {by!r} as {LABELLED_BY}. {allowed}")
        annotations.append(Annotation(path, origin, file, labels, split, group=row["group"], name=name, labelled_by=by))
    if not multi_label and (reading.options.has_verdicts or not reading.options.task):
        options |= _task_options(rows, path)
    classes = sorted({label for one in annotations for label in one.labels} - {""})
    return LabelFile(path, "the table of a downloaded dataset", annotations, classes, options, is_complete=True)


def _task_options(rows: dict[str, dict[str, str]], path: str) -> dict[str, str]:
    """Return the task and the normal class that the table states. A row that a user has added may leave them blank."""
    options: dict[str, str] = {}
    for column in VERDICT_COLUMNS:
        if len(values := sorted({row.get(column, "") for row in rows.values()} - {""})) > 1:
            raise Invalid("bad_label_file", f"{path} has both {values[0]!r} and {values[1]!r} as {column}. Keep one.")
        if values:
            options[column] = values[0]
    if (task := options.get("task")) and not (task in TASKS and TASKS[task].verdicts):
        raise Invalid("bad_label_file", f"{path} has the task {task!r}. Delete {' and '.join(VERDICT_COLUMNS)} there.")
    return options


def _undo_damage(rows: dict[str, dict[str, str]], column: str, sheet: Sheet, reading: Reading) -> None:
    """Mend the rows, which are given by their origins, with what their column `AS_WRITTEN` says that they held."""
    labels, notes = [], set()
    for origin, row in rows.items():
        written, label = dict(parse_qsl(row.get(AS_WRITTEN, ""))), row[column]
        for name in ("file", "original_name", "group", "pixel_range"):
            if not (cell := row[name]) or cell == written.get(name) or sheet.is_exact(cell):
                continue
            if name in written and could_become(written[name], cell):
                row[name] = written[name]
                notes.add(f"the {name} {cell!r} was read as {row[name]!r}")
            elif name == "group":
                refuse_damaged([(origin, cell)])
        if not (is_fragile(label) or shows_damage(label)):
            written.setdefault(column, label)
        labels.append(Cell(origin, label, [written[column]] if column in written else []))
        if AS_WRITTEN not in row and re.fullmatch(r"\d+[.,]\d*[1-9]", label) and not sheet.is_exact(label):
            message = f"{origin} has {label!r}, which a spreadsheet would also make of {label + '0'!r}"
            if not reading.options.layout:
                message += f", and the table has no column {AS_WRITTEN} to tell. Download it again, as .xlsx."
                raise Ambiguity("spreadsheet_damage", message, [{"layout": "traindock"}])
    repaired = repairs(labels, {name for cell in labels for name in cell.before}, sheet.is_exact)
    for row in rows.values():
        row[column] = repaired.get(row[column], row[column])
    for note in sorted(notes.union(f"{text!r} was read as the class {name!r}" for text, name in repaired.items())):
        reading.findings.note("spreadsheet_damage", note)
