"""Give a dataset's images as a table, with a path for each that is safe to write on any system."""

import hashlib
import itertools
import json
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from traindock_core.entities import Dataset, DatasetContents
from traindock_core.entities.boxes import LabelledBox
from traindock_core.entities.datasets import (
    ANNOTATIONS,
    DOWNLOAD_COLUMNS,
    LABELLED_BY,
    MULTI_LABEL_COLUMNS,
    VERDICT_COLUMNS,
    LabelledBy,
)
from traindock_core.errors import NotFound, Unavailable
from traindock_core.images import SUFFIXES
from traindock_core.spreadsheets import (
    MAX_WORKBOOK_ROWS,
    csv_chunks,
    is_fragile,
    too_large_for_workbook,
    with_fragile_cells,
    write_workbook,
)
from traindock_core.store.backend import Backend
from traindock_core.store.dataset_files import GROUPS, NAMES, SPLITS, fingerprints_name, load_fingerprints, shard_name
from traindock_core.store.image_pools import read_settled
from traindock_core.store.storage.transfer import read_whole
from traindock_core.store.version_files import VersionFiles

from . import datasets, images

_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*\\]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)
_LONGEST_PART = 200  # bytes, which leaves room for a number and for the name of an unfinished download
_READ_AT_ONCE = 16 << 20


def as_csv(backend: Backend, id: str) -> Iterator[bytes]:
    """Return `labels.csv`, with a row for each image by number. A dataset that is not ready raises at once."""
    return csv_chunks(_rows(backend, datasets.ready(backend, id, "is no table")))


def as_workbook(backend: Backend, id: str) -> IO[bytes]:
    """Return the same table as `labels.xlsx`, in a temporary file for the caller to close."""
    dataset = datasets.ready(backend, id, "is no table")
    if sum(dataset.contents.splits.values()) >= MAX_WORKBOOK_ROWS:
        raise too_large_for_workbook()
    file = TemporaryFile()  # noqa: SIM115
    write_workbook(file, _rows(backend, dataset))
    file.seek(0)
    return file


@dataclass(frozen=True, slots=True)
class HeldImage:
    """Where a dataset has an image, its label, and who gave that."""

    row: int
    split: str
    classes: tuple[str, ...]
    labelled_by: LabelledBy
    boxes: tuple[LabelledBox, ...] | None = None  # if the task has boxes


def images_by_checksum(backend: Backend, dataset: Dataset) -> dict[str, HeldImage]:
    """Return a ready dataset's images by their SHA-256."""
    return read_settled(backend.records, dataset, lambda current: _Table(backend, current).by_checksum())


@dataclass(frozen=True, slots=True)
class BoxedImage:
    """An image of a dataset with boxes, as a download has it."""

    path: str
    name: str
    group: str
    size: tuple[int, int]  # upright
    held: HeldImage


def boxed_images(backend: Backend, dataset: Dataset) -> Callable[[], Iterator[BoxedImage]]:
    """Read a ready dataset's table, and return a function that yields its images by number."""
    return read_settled(backend.records, dataset, lambda current: _Table(backend, current)).boxed_images


def image_files(backend: Backend, dataset: Dataset) -> Iterator[tuple[str, bytes]]:
    """Read a ready dataset's table, and return each image's path and bytes, in the order that they are stored."""
    table = read_settled(backend.records, dataset, lambda current: _Table(backend, current))
    return table.image_files(lambda row: b"".join(images.original(backend, dataset.id, row + 1)))


def _rows(backend: Backend, dataset: Dataset) -> Iterator[Sequence[str]]:
    return read_settled(backend.records, dataset, lambda current: _Table(backend, current)).rows()


class _Table:
    """Reads a version's table from the bucket. What a new version may replace is read at once."""

    def __init__(self, backend: Backend, dataset: Dataset) -> None:
        self._storage, self._contents = backend.storage, dataset.contents
        files = VersionFiles(dataset, partial(read_whole, backend.storage))
        self._stored, self._index = files.by_name, files.index
        sets = images.label_sets(backend, dataset.contents)
        self._labels, self._classes = [text for text, _ in sets], [tuple(sorted(names)) for _, names in sets]
        self._labellers = images.labellers(backend, dataset.contents)
        self._boxes = images.box_table(backend, dataset.contents)
        self._by_offset: dict[int, dict[int, bytes]] = {}  # the checksums in each shard that stores them
        self._sizes: dict[int, dict[int, tuple[int, int]]] = {}  # likewise, if the task has boxes
        for shard in np.unique(self._index["shard"]).tolist():
            if fingerprints_name(shard) in self._stored:
                rows = load_fingerprints(BytesIO(self._read(fingerprints_name(shard))))
                pairs = zip(rows["offset"].tolist(), rows["fingerprint"]["sha256"].tolist(), strict=True)
                self._by_offset[shard] = dict(pairs)
                if self._boxes:
                    sizes = rows["fingerprint"][["width", "height"]].tolist()
                    self._sizes[shard] = dict(zip(rows["offset"].tolist(), sizes, strict=True))

    def rows(self) -> Iterator[Sequence[str]]:
        """Yield the header and the rows. Only a table that a spreadsheet could damage has a column to undo that."""
        contents, names = self._contents, self._lines(NAMES)
        header: tuple[str, ...] = MULTI_LABEL_COLUMNS if contents.multi_label else DOWNLOAD_COLUMNS
        header += VERDICT_COLUMNS * contents.has_verdicts
        task = (contents.task, contents.normal_class or "") * contents.has_verdicts
        header += (LABELLED_BY,) * any(self._labellers)
        groups, scale = self._groups(), written_pixel_range(contents)
        columns = (_safe_paths(names), names, groups, self._index.tolist(), self._checksums(), self._labellers)
        rows = (
            (path, self._labels[label], SPLITS[split], "" if name == path else name, group, scale, sha256, *task, by)[
                : len(header)
            ]
            for path, name, group, (*_, label, split), sha256, by in zip(*columns, strict=True)
        )
        needs_copies = any(map(is_fragile, itertools.chain(self._labels, [scale], set(groups), names)))
        yield from with_fragile_cells(header, rows) if needs_copies else itertools.chain([header], rows)

    def by_checksum(self) -> dict[str, HeldImage]:
        """Return the images by their SHA-256."""
        return dict(zip(self._checksums(), self._held(), strict=True))

    def boxed_images(self) -> Iterator[BoxedImage]:
        """Yield the images of a dataset with boxes."""
        names, sizes = self._lines(NAMES), (self._sizes[shard][offset] for shard, offset, *_ in self._index.tolist())
        return map(BoxedImage, _safe_paths(names), names, self._groups(), sizes, self._held())

    def image_files(self, read_moved: Callable[[int], bytes]) -> Iterator[tuple[str, bytes]]:
        """Yield each image's path and bytes. `read_moved` gets a row whose shard the keeper has since replaced."""
        paths, checksums = _safe_paths(self._lines(NAMES)), list(self._checksums())
        places = sorted((*place[:3], row) for row, place in enumerate(self._index.tolist()))
        for (shard, _), group in itertools.groupby(places, lambda place: (place[0], place[1] // _READ_AT_ONCE)):
            near = list(group)
            start, stop = near[0][1], max(offset + length for _, offset, length, _ in near)
            try:
                window = self._read(shard_name(shard), start, stop)
            except NotFound:
                window = None
            for _, offset, length, row in near:
                content = read_moved(row) if window is None else window[offset - start : offset - start + length]
                if hashlib.sha256(content).hexdigest() != checksums[row]:
                    raise Unavailable("damaged_file", f"The stored copy of {paths[row]} does not match its checksum.")
                yield paths[row], content

    def _held(self) -> Iterator[HeldImage]:
        for row, ((*_, label, split), by) in enumerate(zip(self._index.tolist(), self._labellers, strict=True)):
            yield HeldImage(row, SPLITS[split], self._classes[label], by, self._boxes[row] if self._boxes else None)

    def _groups(self) -> list[str]:
        return self._lines(GROUPS) if GROUPS in self._stored else [""] * len(self._index)

    def _checksums(self) -> Iterator[str]:
        """Yield each image's. Format 1 stores none, and has its images in order, so they are read and hashed."""
        window, start, read_from = b"", 0, None
        for shard, offset, length, *_ in self._index.tolist():
            if shard in self._by_offset:
                yield self._by_offset[shard][offset].hex()
                continue
            if shard != read_from or not start <= offset <= start + len(window) - length:
                start, read_from = offset, shard
                window = self._read(shard_name(shard), offset, offset + max(length, _READ_AT_ONCE))
            yield hashlib.sha256(window[offset - start : offset - start + length]).hexdigest()

    def _lines(self, name: str) -> list[str]:
        return list(map(json.loads, self._read(name).splitlines()))

    def _read(self, name: str, start: int = 0, stop: int | None = None) -> bytes:
        return b"".join(self._storage.read(self._stored[name].key, start, stop))


def written_pixel_range(contents: DatasetContents) -> str:
    """Return a dataset's pixel range as the option takes it, or nothing."""
    return ",".join(np.format_float_positional(end, trim="-") for end in contents.pixel_range or ())


def _safe_paths(names: list[str]) -> list[str]:
    """Return a path for each name: the name itself where every file system takes it, and no two alike in any case."""
    paths = ["/".join(map(_safe_part, _with_suffix_last(name).split("/"))) for name in names]
    taken = {"labels.csv", "labels.xlsx", ANNOTATIONS}
    for folder in set(map(posixpath.dirname, paths)):
        taken.update(itertools.accumulate(folder.casefold().split("/"), posixpath.join))
    for at, path in enumerate(paths):
        stem, suffix = posixpath.splitext(path)
        others = (f"{stem} ({number}){suffix}" for number in itertools.count(2))
        paths[at] = next(one for one in itertools.chain([path], others) if one.casefold() not in taken)
        taken.add(paths[at].casefold())
    return paths


def _with_suffix_last(name: str) -> str:
    """A crop is named `photo.jpg#1,2,3,4`. It is a JPEG if its photo was, and otherwise a PNG."""
    photo, _, edges = name.rpartition("#")
    stem, suffix = posixpath.splitext(photo)
    if suffix.lower() not in SUFFIXES or not re.fullmatch(r"[\d,]+", edges):
        return name
    return f"{stem}#{edges}{suffix if suffix.lower() in ('.jpg', '.jpeg') else '.png'}"


def _safe_part(part: str) -> str:
    end = part.encode(errors="replace")[-_LONGEST_PART:].decode(errors="ignore")
    return _UNSAFE.sub("_", end) or "_"
