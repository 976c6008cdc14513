"""Read a dataset that Traindock itself gave out: files, and a `labels.csv` that is taken at its word."""

import posixpath

from traindock_core.entities.datasets import DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS, parse_pixel_range
from traindock_core.errors import Invalid
from traindock_core.spreadsheets import unescaped
from traindock_core.store.dataset_files import SPLITS

from ..samples import Sample
from ..several_labels import SeveralLabels
from ..split_names import split_named
from ..tree import clean_path
from .multi_label import split_labels
from .reading import Reading
from .table_shape import find_table


def read(reading: Reading) -> list[Sample]:
    """Return a sample for each row of the table, or none if the dataset has no such table."""
    tables = [path for path in reading.label_files(".csv") if posixpath.basename(path) == "labels.csv"]
    return [sample for path in tables if _has_our_header(path, reading) for sample in _samples(path, reading)]


def _has_our_header(path: str, reading: Reading) -> bool:
    header = next((line for line in reading.text(path)[:1000].splitlines() if "sha256" in line), "")
    missing = [column for column in DOWNLOAD_COLUMNS if column not in header]
    if missing and set(missing) <= {"label", "split"}:
        message = f"{path} is the table of a downloaded dataset, but has lost its column {missing[0]}. Put it back."
        raise Invalid("bad_label_file", message)
    return not missing


def _samples(path: str, reading: Reading) -> list[Sample]:
    def image(cell: str) -> str:
        return clean_path(posixpath.join(posixpath.dirname(path), unescaped(cell)))

    table = find_table(path, reading.text(path), lambda cell: image(cell) in reading.tree.paths, "file")
    if not table or not any(set(table.names) >= set(ours) for ours in (DOWNLOAD_COLUMNS, MULTI_LABEL_COLUMNS)):
        return []
    column = "labels" if "labels" in table.names else "label"
    if column == "labels" and not reading.is_multi_label:
        raise SeveralLabels(f"{path} is the table of a dataset with several labels an image.", is_unambiguous=True)
    reading.roles[path] = ("labels", "the table of a downloaded dataset")
    samples = []
    for line, cells in table.rows:
        row, origin = dict(zip(table.names, map(unescaped, cells), strict=True)), table.origin(line)
        if not (split := split_named(row["split"] or "train")):
            message = f"{origin} has the split {row['split']!r}. Allowed: {', '.join(SPLITS)}."
            raise Invalid("bad_label_file", message)
        if stated := row["pixel_range"]:
            try:
                parse_pixel_range(stated)
            except ValueError as error:
                raise Invalid("bad_label_file", f"{origin} has the pixel_range {stated!r}. {error}") from None
            reading.pixel_range = stated
        if (file := image(cells[table.file_column])) not in reading.tree.paths:
            reading.findings.note("missing_file", f"{row['file']} ({origin})")
        elif reading.inventory.aside.get(file) != "excluded":
            name = row["original_name"] or row["file"]
            labels = split_labels(row[column]) if reading.is_multi_label else [row[column]]
            samples += [
                Sample(file, one, split, origin=origin, group=row["group"], name=name) for one in labels or [""]
            ]
    return samples
