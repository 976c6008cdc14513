"""Find the label files that have boxes, and tell each one's format."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from traindock_core.errors import Invalid
from traindock_core.tasks import DETECTION

from ..ambiguity import Ambiguity
from ..readers import box_tables, cvat, exports, label_studio, yolo
from ..readers.annotations import LabelFile
from ..readers.reading import JSON, SHEETS, Reading
from ..readers.tables import Table
from ..tree import stem
from .beside_folders import by_class_folders
from .box_columns import find_box_columns, find_form, refuse_other_unit
from .label_files import FORMATS, candidate_tables, cvat_files, downloaded_coco
from .tables import table_in

Found = tuple[str, list[LabelFile]]  # a layout, and its files

_OTHER_COCO_TASKS = ("person_keypoints_", "stuff_", "panoptic_")  # whose files lie beside `instances_…`


def find_box_files(reading: Reading, layouts: Iterable[str] | None = None) -> Found | None:
    """Return the first format in which some file draws a box on an image that is there, and that format's files.

    Failing that, return the first that has unreadable boxes, or that adds images of no object to a dataset.
    """
    fallback = None
    for layout in (one for one in layouts or BOX_FILE_FORMATS if reading.options.layout in (None, one)):
        files = list(BOX_FILE_FORMATS[layout](reading))
        for file in files:
            for one in file.annotations:
                may_serve = not fallback and reading.options.has_boxes and (one.skipped or reading.parent)
                if (one.box or may_serve) and reading.finder.matches(one.reference):
                    if one.box:
                        return layout, files
                    fallback = layout, files
    return fallback


def find_only_boxes(reading: Reading) -> Found | None:
    """Return the boxes of an upload that no file gives labels for whole images, unless its folders are its classes."""
    by_folder = {} if reading.options.layout else {one.path: one.label for one in by_class_folders(reading)}
    try:
        found = find_box_files(reading, ("cvat", "yolo", "json", "csv"))
    except Invalid:
        if by_folder:
            return None
        raise
    if not (found and by_folder):
        return found
    layout, files = found
    drawn = {(one.reference, one.labels[0]) for file in files for one in file.annotations if one.box}
    pairs = {(by_folder.get(image), label) for reference, label in drawn for image in reading.finder.matches(reference)}
    classes = {label for _, label in pairs}
    if len(dict(pairs)) == len(pairs) and (len(classes) == len(pairs) > 1 or layout != "yolo"):
        if layout != "yolo":  # whose files get a warning of their own
            reading.findings.note("unused_boxes", files[0].path)
        return None
    message = f"The images lie in folders that could be classes, but {files[0].path} gives boxes with other classes."
    raise Ambiguity("ambiguous_layout", message, [{"task": DETECTION.name}, {"layout": "folders"}])


def _coco(reading: Reading) -> list[LabelFile]:
    files = list(FORMATS["coco"](reading))
    if reading.options.labels or not any(stem(file.path).startswith("instances_") for file in files):
        return files
    others = {file.path for file in files if stem(file.path).startswith(_OTHER_COCO_TASKS)}
    others.update(path for path in reading.label_files(".json") if stem(path).startswith(("captions_", "image_info_")))
    for path in sorted(others):
        reading.set_aside(path, "unused_label_file")
    return [file for file in files if file.path not in others]


def _tables(reading: Reading) -> Iterator[LabelFile]:
    found = []
    for path in candidate_tables(reading, *SHEETS):
        if b"://" in reading.tree.start_of(path).replace(b"\0", b"") and box_tables.is_vertex_table(
            rows := reading.sheet(path).rows
        ):
            yield box_tables.read_vertex(path, rows)
        elif not (table := table_in(path, reading, reading.options.file_column)):
            continue
        elif tasks := _label_studio_rows(table):
            yield label_studio.read(path, tasks)
        elif columns := find_box_columns(table, reading):
            if columns.label is not None:
                table.refuse_damage(columns.label, reading.known_classes)
            found.append((table, columns))
    are_open = [pair for pair in found if len(pair[1].forms) > 1]
    form = find_form(are_open, reading) if are_open else ""
    forms = [form if len(columns.forms) > 1 else columns.forms[0] for _, columns in found]
    for one in dict.fromkeys(forms):
        refuse_other_unit([pair for pair, own in zip(found, forms, strict=True) if own == one], one, reading)
    for (table, columns), own in zip(found, forms, strict=True):
        yield box_tables.read(table, columns, own, reading.options.no_label)


def _label_studio_rows(table: Table) -> list[dict[str, Any]]:
    """Return the rows of Label Studio's CSV as its JSON-MIN has them, or nothing for any other table."""

    def parsed(cell: str) -> Any:
        with suppress(ValueError, RecursionError):
            return json.loads(cell) if cell.startswith("[") else cell
        return [{"x": cell}]  # a region that cannot be read

    if not any(_has_regions(cell) for values in table.values for cell in values if cell.startswith("[")):
        return []
    return [dict(zip(table.names, map(parsed, cells), strict=True)) for _, cells in table.rows]


def _label_studio(reading: Reading) -> Iterator[LabelFile]:
    for path in candidate_tables(reading, *JSON):
        if _has_regions(text := reading.text(path)):
            documents = exports.parse_documents(path, text)
            yield label_studio.read(path, documents[0] if isinstance(documents[0], list) else documents)


def _has_regions(text: str) -> bool:
    return any(f'"{mark}"' in text for mark in label_studio.MARKS)


# In the order that they are tried.
BOX_FILE_FORMATS: dict[str, Callable[[Reading], Iterable[LabelFile]]] = {
    "traindock": downloaded_coco,
    "coco": _coco,
    "cvat": lambda reading: (cvat.read_boxes(path, reading) for path in cvat_files(reading)),
    "voc": FORMATS["voc"],
    "yolo": yolo.read,
    "json": _label_studio,
    "csv": _tables,
}
