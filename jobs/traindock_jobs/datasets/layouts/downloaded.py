"""Read a dataset that Traindock itself gave out: files, and a `labels.csv` or `.xlsx` that is taken at its word."""

import posixpath
import re
from urllib.parse import parse_qsl

from traindock_core.entities.datasets import DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS, parse_pixel_range
from traindock_core.errors import Invalid
from traindock_core.spreadsheets import AS_WRITTEN, is_fragile, unescaped
from traindock_core.store.dataset_files import SPLITS

from ..samples import Sample
from ..several_labels import SeveralLabels
from ..sheets import WORKBOOKS, Sheet, read_sheet
from ..split_names import split_named
from ..spreadsheet_damage import Cell, could_become, refuse_damaged, repairs, shows_damage
from ..table_rows import find_table
from ..tree import clean_path, stem, suffix
from .multi_label import split_labels
from .reading import Reading


def read(reading: Reading) -> list[Sample]:
    """Return a sample for each row of the table, or none if the dataset has no such table."""
    paths = [path for path in reading.label_files(".csv", *WORKBOOKS) if stem(path) == "labels"]
    sheets = {path: sheet for path in paths if (sheet := _our_sheet(path, reading))}
    if len(set(map(posixpath.dirname, sheets))) < len(sheets):
        mend = "Delete the one that you did not edit, or name the other with `labels`."
        raise Invalid("bad_label_file", f"{' and '.join(sheets)} are tables of the same download. {mend}")
    return [sample for path, sheet in sheets.items() for sample in _samples(path, sheet, reading)]


def _our_sheet(path: str, reading: Reading) -> Sheet | None:
    if suffix(path) == ".csv" and "sha256" not in reading.text(path)[:1000]:
        return None
    sheet = read_sheet(path, reading.tree.read(path), reading.tree)
    header = next((" ".join(cells) for _, cells in sheet.rows[:30] if "sha256" in cells), "")
    missing = [column for column in DOWNLOAD_COLUMNS if column not in header]
    if missing and set(missing) <= {"label", "split"}:
        message = f"{path} is the table of a downloaded dataset, but has lost its column {missing[0]}. Put it back."
        raise Invalid("bad_label_file", message)
    return None if missing else sheet


def _samples(path: str, sheet: Sheet, reading: Reading) -> list[Sample]:
    def image(name: str) -> str:
        return clean_path(posixpath.join(posixpath.dirname(path), name))

    table = find_table(path, sheet.rows, lambda cell: image(unescaped(cell)) in reading.tree.paths, "file")
    if not table or not any(set(table.names) >= set(ours) for ours in (DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS)):
        return []
    column = "labels" if "labels" in table.names else "label"
    if column == "labels" and not reading.is_multi_label:
        raise SeveralLabels(f"{path} is the table of a dataset with several labels an image.", is_unambiguous=True)
    reading.roles[path] = ("labels", "the table of a downloaded dataset")
    rows = {
        table.origin(line): dict(zip(table.names, map(unescaped, cells), strict=True)) for line, cells in table.rows
    }
    _undo_damage(rows, column, sheet, reading)
    samples = []
    for origin, row in rows.items():
        if not (split := split_named(row["split"] or "train")):
            message = f"{origin} has the split {row['split']!r}. Allowed: {', '.join(SPLITS)}."
            raise Invalid("bad_label_file", message)
        if stated := row["pixel_range"]:
            try:
                parse_pixel_range(stated)
            except ValueError as error:
                raise Invalid("bad_label_file", f"{origin} has the pixel_range {stated!r}. {error}") from None
            reading.pixel_range = stated
        if (file := image(row["file"])) not in reading.tree.paths:
            reading.findings.note("missing_file", f"{row['file']} ({origin})")
        elif reading.inventory.aside.get(file) != "excluded":
            name = row["original_name"] or row["file"]
            labels = split_labels(row[column]) if reading.is_multi_label else [row[column]]
            samples += [
                Sample(file, one, split, origin=origin, group=row["group"], name=name) for one in labels or [""]
            ]
    return samples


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
            notes.add(f"{label!r} may have been {label + '0'!r} too, and the table has no column {AS_WRITTEN} to tell")
    repaired = repairs(labels, {name for cell in labels for name in cell.before}, sheet.is_exact)
    for row in rows.values():
        row[column] = repaired.get(row[column], row[column])
    for note in sorted(notes.union(f"{text!r} was read as the class {name!r}" for text, name in repaired.items())):
        reading.findings.note("spreadsheet_damage", note)
