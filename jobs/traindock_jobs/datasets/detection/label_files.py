"""Find an upload's label files, and tell each one's format."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain

from traindock_core.entities.datasets import DOWNLOAD_MARK
from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal
from traindock_core.wording import some_of

from ..ambiguity import Ambiguity
from ..label_checks import MISSING
from ..readers import box_tables, coco, cvat, downloaded, exports, idx, stanford_cars, tables, voc
from ..readers.annotations import LabelFile
from ..readers.reading import JSON, LISTS, SHEETS, Reading
from ..readers.tables import Columns, Table, folder_in, plain
from ..split_names import split_of, split_of_list, split_within
from ..spreadsheet_damage import Cell, NameIndex, repairs
from ..tree import stem, suffix
from .beside_folders import by_class_folders
from .class_names import is_names_file
from .columns import find_columns, has_boxes
from .marks import meaning_of_uncertain
from .split_files import are_numbered_splits
from .table_shape import is_label_header
from .tables import holds_made_up_labels, table_in

_VERTEX_ROW = re.compile(r"((train|training|validate|validation|test|unassigned)?\n)?gs://[^;\t|]+", re.IGNORECASE)
_JSON_LINES = re.compile(r"[}\]]\s*\n\s*[{\[]")


def find_label_files(reading: Reading) -> tuple[str, list[LabelFile]] | None:
    """Return the first format in which some file labels an image that is there, and that format's files."""
    for layout, find in FORMATS.items():
        files = list(find(reading)) if reading.options.layout in (None, layout) else []
        may_be_blank = reading.parent and reading.options.multi_label
        for file in files:
            labelled = (one for one in file.annotations if one.labels or one.cell or (may_be_blank and not one.skipped))
            if any(file.is_complete or reading.finder.matches(one.reference) for one in labelled):
                return layout, files
    return None


def candidate_tables(reading: Reading, *suffixes: str) -> list[str]:
    """Return the files that may be tables of labels: those for training first, and those for testing last."""
    paths = [
        path
        for path in reading.label_files(*suffixes)
        # A text or JSON beside each image has its caption or its boxes.
        if (suffix(path) not in (".txt", ".json") or stem(path) not in reading.inventory.image_stems)
        and not holds_made_up_labels(path, reading)
    ]
    order = {"train": 0, "test": 2}
    return sorted(paths, key=lambda path: order.get(reading.finder.split_of_label_file(path) or "", 1))


def _downloads(reading: Reading) -> list[LabelFile]:
    tables, documents = downloaded.read(reading), list(downloaded_coco(reading))
    if tables and documents:
        mend = "Download into an empty folder, or name one of them with `labels`."
        raise Invalid("bad_label_file", f"{tables[0].path} and {documents[0].path} are of two downloads. {mend}")
    return tables or documents


def downloaded_coco(reading: Reading) -> Iterator[LabelFile]:
    """Yield the COCO files that Traindock itself gave out."""
    mark = f'"{DOWNLOAD_MARK}"'.encode()
    paths = [path for path in reading.label_files(".json") if mark in reading.tree.start_of(path).replace(b"\0", b"")]
    return (file for file in _coco(reading, paths) if file.is_complete)


def _coco(reading: Reading, paths: list[str] | None = None) -> Iterator[LabelFile]:
    for path in reading.label_files(".json") if paths is None else paths:
        text = reading.text(path)
        if all(f'"{part}"' in text for part in coco.PARTS[:2]):
            document = exports.parse_documents(path, text, "COCO JSON")[0]
            if isinstance(document, dict) and all(isinstance(document.get(part), list) for part in coco.PARTS):
                yield coco.read(path, document, reading.options)


def cvat_files(reading: Reading) -> list[str]:
    """Return the XML files that start as CVAT's do."""
    paths = reading.label_files(".xml")
    return [path for path in paths if b"<annotations" in reading.tree.start_of(path).replace(b"\0", b"")]


def _cvat(reading: Reading) -> Iterator[LabelFile]:
    return (cvat.read_tags(path, reading) for path in cvat_files(reading))


def _voc(reading: Reading) -> Iterator[LabelFile]:
    paths = reading.label_files(".xml")
    if paths := [path for path in paths if b"annotation" in reading.tree.read(path).replace(b"\0", b"")]:
        yield voc.read(paths, reading)


def _parquet(reading: Reading) -> Iterator[LabelFile]:
    paths = candidate_tables(reading, ".parquet")
    # A Hugging Face repository may hold several datasets, each with a training split in its own folder.
    training = [path for path in paths if reading.tree.unpacked[path].image_column and split_of(path) == "train"]
    parents = set(map(posixpath.dirname, training))
    folders = sorted({posixpath.dirname(one) if split_within(posixpath.basename(one)) else one for one in parents})
    if len(folders) > 1 and not reading.is_stated:
        proposals = [{"exclude": ",".join(literal(other) for other in folders if other != one)} for one in folders[:4]]
        message = f"The folders {some_of(folders, 6)} each hold a training split, and may be separate datasets."
        raise Ambiguity("ambiguous_layout", message, [*proposals, {"layout": "parquet"}])
    return _tables(paths, "parquet", reading)


def _delimited(layout: str, reading: Reading) -> Iterator[LabelFile]:
    paths = []
    for path in candidate_tables(reading, *(SHEETS if layout == "csv" else ()), *LISTS):
        is_free = layout == "csv" and not (reading.options.label_column or reading.options.file_column)
        has_addresses = is_free and b"gs://" in reading.tree.start_of(path).replace(b"\0", b"")
        rows = reading.sheet(path).rows if has_addresses else []
        if box_tables.is_vertex_table(rows):
            continue  # its numbers are no labels
        if rows and all(_VERTEX_ROW.match("\n".join(cells[:2])) for _, cells in rows):
            yield exports.read_vertex_csv(path, rows)
        else:
            paths.append(path)
    yield from _tables(paths, layout, reading)


def _json(reading: Reading) -> Iterator[LabelFile]:
    paths, others = candidate_tables(reading, *JSON), []
    # Beside class folders, JSON of no known format is more often a tool's notes. It is checked against them later.
    reads_any = not paths or reading.is_stated or not by_class_folders(reading)
    for path in paths:
        text = reading.text(path)
        if file := _export(path, text, reading):
            yield file
        elif '"rectanglelabels"' in text and not reading.options.label_column:
            continue  # Label Studio's short form, whose regions are no labels
        elif reads_any or suffix(path) != ".json" or _JSON_LINES.search(text):
            others.append(path)
    yield from _tables(others, "json", reading)


def _export(path: str, text: str, reading: Reading) -> LabelFile | None:
    """Return the export of a labelling tool, which the keys of its first entry tell."""
    documents = []
    if any(all(f'"{key}"' in text for key in keys) for keys in exports.TOOL_WITH_KEYS):
        with suppress(Invalid):  # a damaged file is refused as a table, if it names images
            documents = exports.parse_documents(path, text)
    items = documents[0] if len(documents) == 1 and isinstance(documents[0], list) else documents
    first = items[0] if items and isinstance(items[0], dict) else {}
    for keys, tool in exports.TOOL_WITH_KEYS.items():
        if all(key in first for key in keys):
            file = exports.read_json(path, items, tool, reading.options.label_column)
            file = replace(file, warnings=[("unused_boxes", path)] * ('"rectanglelabels"' in text))
            return _with_attributes_explained(file) if tool == exports.GROUND_TRUTH else file
    return None


def _with_attributes_explained(file: LabelFile) -> LabelFile:
    """Tell a manifest's attributes for Rekognition's labels, for annotators' jobs, or for jobs with other questions."""
    by_image, by_attribute = defaultdict[str, list[str]](list), defaultdict[str, set[str]](set)
    for one in file.annotations:
        by_image[one.origin] += one.labels
        by_attribute[one.question].update(one.labels)
    counts = {len(labels) for labels in by_image.values() if labels}
    if len(counts) > 1 and all(len(set(labels)) == len(labels) for labels in by_image.values()):
        merged = {one.origin: replace(one, labels=by_image[one.origin], question="") for one in file.annotations}
        return replace(file, annotations=list(merged.values()))
    if sum(map(len, by_attribute.values())) > len(set().union(*by_attribute.values())):
        return replace(file, annotations=[replace(one, annotator=one.question) for one in file.annotations])
    return file


def _tables(paths: list[str], layout: str, reading: Reading) -> Iterator[LabelFile]:
    before = set(map(plain, reading.read_before.get("label_column", "").split(","))) - {""}
    found = list(_with_labels(paths, layout, before, reading))
    uncertain = reading.options.uncertain or meaning_of_uncertain(found)
    labels = [set[str]().union(*(table.values[at] for at in columns.labels)) for table, columns in found]
    sources = Counter(chain(reading.known_classes, *labels))  # how many give each label
    index = NameIndex(sources)

    def elsewhere(own: set[str]) -> set[str]:
        return index.bearing_on(own, lambda name: sources[name] > (name in own))

    for (table, columns), own in zip(found, labels, strict=True):
        if columns.form in ("text", "names", "annotators"):
            _refuse_damage(table, columns, elsewhere(own), reading)
        names = [table.names[at] for at in columns.labels]
        options = {"label_column": ",".join(names), "uncertain": uncertain}
        options |= {"file_column": table.names[table.file_column]} if layout == "csv" else {}
        yield replace(
            tables.read(table, columns, uncertain),
            options={name: value for name, value in options.items() if value},
            warnings=[("unused_boxes", table.path)] if has_boxes(table) else [],
            is_guess=_is_guess(table, columns) and before.isdisjoint(map(plain, names)),
        )


def _refuse_damage(table: Table, columns: Columns, elsewhere: set[str], reading: Reading) -> None:
    """Refuse labels that a spreadsheet wrote, or may have made of those that are given `elsewhere`."""
    for at in columns.labels:
        placeholders = {*filter(MISSING.fullmatch, table.values[at]), *(reading.options.no_label or "").split(",")}
        table.refuse_damage(at, reading.known_classes | placeholders)
        lines = {cells[at]: line for line, cells in reversed(table.rows) if elsewhere and cells[at] not in placeholders}
        repairs([Cell(table.origin(line), text) for text, line in lines.items()], elsewhere, table.is_exact)


def _with_labels(paths: list[str], layout: str, before: set[str], reading: Reading) -> Iterator[tuple[Table, Columns]]:
    """Yield the tables that have labels. Later ones must share the headers of earlier ones, or those from `before`."""
    finder, headers, training = reading.finder, set[str](), list[Table]()
    training_folders = cache(lambda: _folders_of(training, reading))  # their tables come first
    for table in filter(None, (table_in(path, reading, reading.options.file_column) for path in paths)):
        if table.layout != layout or is_names_file(table, reading) or are_numbered_splits(table):
            continue
        split = finder.split_of_label_file(table.path)
        if training and not (split or split_of_list(stem(table.path)) or reading.options.labels):
            own_folders = _folders_of([table], reading)
            if not any(one in training_folders() or finder.split_of(f"{one}/") for one in own_folders):
                continue  # its images are in none of the splits, as a sample of each class may be
        if columns := find_columns(table, headers or before, reading) or _by_folder(table, reading):
            own = {plain(table.names[at]) for at in columns.labels if table.header}
            if headers and not own & headers and _is_guess(table, columns) and not reading.is_stated:
                message = f"{table.path} has no column like that of the labels in the other tables."
                raise Ambiguity("ambiguous_layout", f"{message} It has {some_of(table.names, 30)}.", is_open=True)
            headers |= own
            training += [table] if split == "train" else []
            yield table, columns


def _folders_of(some: list[Table], reading: Reading) -> set[str]:
    references = (cell for table in some for cell in table.values[table.file_column])
    return {posixpath.dirname(image) for cell in references for image in reading.finder.matches(cell)}


def _is_guess(table: Table, columns: Columns) -> bool:
    return bool(table.header) and len(columns.labels) == 1 and not is_label_header(table.names[columns.labels[0]])


def _by_folder(table: Table, reading: Reading) -> Columns | None:
    """Return how to read a list that has only `class/file` on each line."""
    if table.layout != "list" or any(table.values[-1]):
        return None
    folders = set(map(folder_in, table.values[0])) - {""}
    is_index = any(" " in line.strip() for line in reading.text(table.path).splitlines()[:20] if line[:1].isdecimal())
    return Columns([], "folder", []) if len(folders) > 1 and not is_index else None


# In the order that they are tried. Each gives the files of an upload that are in its format.
FORMATS: dict[str, Callable[[Reading], Iterable[LabelFile]]] = {
    "traindock": _downloads,
    "stanford_cars": stanford_cars.read,
    "idx": idx.read,
    "coco": _coco,
    "cvat": _cvat,
    "voc": _voc,
    "parquet": _parquet,
    "csv": partial(_delimited, "csv"),
    "list": partial(_delimited, "list"),
    "json": _json,
}
