"""A dataset's images, read in place from the bucket."""

import json
import threading
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import islice
from typing import Annotated, cast

import numpy as np
from PIL import Image

from traindock_core.entities import Dataset, DatasetContents, StoredFile
from traindock_core.entities.boxes import LabelledBox
from traindock_core.entities.datasets import LABELLERS, LabelledBy
from traindock_core.errors import Invalid, NotFound
from traindock_core.images import Undecodable, decode
from traindock_core.label_cells import join_labels
from traindock_core.preprocessing import PixelRange
from traindock_core.store.backend import Backend
from traindock_core.store.box_table import BoxTable
from traindock_core.store.dataset_files import BOXES, INDEX, INDEX_ROW, LABEL_SETS, LABELLERS_FILE, NAMES, SPLITS
from traindock_core.store.image_pools import read_image
from traindock_core.store.records import Page
from traindock_core.store.storage import Storage
from traindock_core.store.storage.transfer import read_whole

from . import artifacts, datasets

_ROWS_AT_ONCE = 100_000
# These two bound the memory that thumbnails take in the API's process.
_MOST_PIXELS = 65_000_000
_decoding = threading.BoundedSemaphore(2)


@dataclass(frozen=True, kw_only=True)
class DatasetImage:
    number: Annotated[int, "From 1."]
    name: Annotated[str, "The file's, in the dataset as it was given."]
    label: Annotated[str, "Several have semicolons between them. With none, it is empty."]
    split: str
    labels: list[str]
    labelled_by: Annotated[str, "Empty if the label came with the files. From an inbox: person, person_hard or model."]
    boxes: Annotated[list[LabelledBox] | None, "Null unless the task has boxes."] = None


@dataclass(frozen=True, kw_only=True)
class Filter:
    label: str | None = None
    split: str | None = None
    unlabelled: bool = False
    name: Sequence[str] = ()
    name_contains: str = ""
    per_class: int | None = None


def page(backend: Backend, id: str, wanted: Filter, after: int, limit: int) -> Page[DatasetImage]:
    dataset = datasets.ready(backend, id, "are no images")
    if wanted.label is not None and wanted.label not in dataset.contents.classes:
        raise Invalid("unknown_label", f"label: {id} has no class {wanted.label!r}.", field="label")
    found = list(islice(_matching(backend, dataset, wanted, after), limit + 1))
    return Page(found[:limit], has_more=len(found) > limit)


def thumbnail(backend: Backend, id: str, number: int, size: int) -> bytes:
    """A JPEG, upright, as the trainer's decoder sees it."""
    dataset = datasets.ready(backend, id, "are no images")
    try:
        return shrink(_read(backend, dataset, number), size, dataset.contents.pixel_range)
    except Undecodable as error:
        raise Invalid("no_thumbnail", f"Image {number} cannot be shown: {error}.") from None


def shrink(file: Iterable[bytes], size: int, pixel_range: PixelRange | None = None) -> bytes:
    """Return an image as an upright sRGB JPEG with at most `size` pixels on a side, or raise `Undecodable`."""

    def fit(image: Image.Image) -> Image.Image:
        image.thumbnail((size, size))
        return image

    with _decoding:
        decoded = decode(b"".join(file), at_least=size, max_pixels=_MOST_PIXELS, pixel_range=pixel_range)
        picture = decoded.resized(fit, convert_to_srgb=True)
    picture.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


def inspect(content: bytes) -> tuple[str, int, int]:
    """Return an image's format, and its upright width and height. Raise `Undecodable` if it is damaged."""
    with _decoding:
        decoded = decode(content, at_least=1, max_pixels=_MOST_PIXELS)
    return decoded.format, *decoded.size


def scan(backend: Backend, dataset: Dataset) -> Iterator[DatasetImage]:
    """Yield every image of a ready dataset, by number."""
    return _matching(backend, dataset, Filter())


def original(backend: Backend, id: str, number: int) -> Iterator[bytes]:
    """Return an image's file as it was uploaded, in chunks."""
    return _read(backend, datasets.ready(backend, id, "are no images"), number)


def label_sets(backend: Backend, contents: DatasetContents) -> list[tuple[str, list[str]]]:
    """Return the labels that each value of the index's `label` stands for, as one text and as a list."""
    if not contents.multi_label:
        return [(name, [name]) for name in contents.classes]
    numbers = json.loads(b"".join(backend.storage.read(artifacts.named(contents.files, LABEL_SETS).key)))
    return [(join_labels(names), names) for names in ([contents.classes[at] for at in some] for some in numbers)]


def labellers(backend: Backend, contents: DatasetContents) -> list[LabelledBy]:
    """Return who labelled each image."""
    if not (file := next((one for one in contents.files if one.name == LABELLERS_FILE), None)):
        return [LABELLERS[0]] * contents.images
    return [LABELLERS[at] for at in np.load(BytesIO(read_whole(backend.storage, file)), allow_pickle=False).tolist()]


def box_table(backend: Backend, contents: DatasetContents) -> BoxTable | None:
    """Return each image's boxes, or None if the task has none."""
    if not contents.has_boxes:
        return None
    storage = cast(Hashable, backend.storage)
    return _read_boxes(storage, artifacts.named(contents.files, BOXES), contents.classes, contents.images)


@lru_cache(maxsize=1)  # as one page of a list follows another. A version's files never change
def _read_boxes(storage: Storage, file: StoredFile, classes: tuple[str, ...], images: int) -> BoxTable:
    return BoxTable(np.load(BytesIO(read_whole(storage, file)), allow_pickle=False), classes, images)


def _read(backend: Backend, dataset: Dataset, number: int) -> Iterator[bytes]:
    if not 1 <= number <= dataset.contents.images:
        raise NotFound(f"{dataset.id} has the images 1 to {dataset.contents.images}.")
    return read_image(backend.records, backend.storage, dataset, number - 1)


def _matching(backend: Backend, dataset: Dataset, wanted: Filter, after: int = 0) -> Iterator[DatasetImage]:
    sets, count = label_sets(backend, dataset.contents), dataset.contents.images
    lines = {json.dumps(name).encode() for name in wanted.name}
    part = _folded(wanted.name_contains)
    rows = (
        row
        for start in range(0, count, _ROWS_AT_ONCE)
        for row in _rows(backend, dataset, start, min(count, start + _ROWS_AT_ONCE))
    )
    given, who, boxes = Counter[str](), labellers(backend, dataset.contents), box_table(backend, dataset.contents)
    for number, (line, (*_, label, split)) in enumerate(zip(_names(backend, dataset), rows, strict=True), 1):
        text, labels = sets[label]
        if (wanted.unlabelled and labels) or (part and part not in _folded(json.loads(line))):
            continue
        if wanted.label in (None, *labels) and wanted.split in (None, SPLITS[split]) and (not lines or line in lines):
            counted = [wanted.label] if wanted.label else labels or [""]
            given.update(counted)
            if number > after and min(given[name] for name in counted) <= (wanted.per_class or count):
                yield DatasetImage(
                    number=number,
                    name=json.loads(line),
                    label=text,
                    labels=labels,
                    split=SPLITS[split],
                    labelled_by=who[number - 1],
                    boxes=list(boxes[number - 1]) if boxes else None,
                )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # a Mac spells é in a file's name as two characters


def _rows(backend: Backend, dataset: Dataset, start: int, stop: int) -> list[tuple[int, int, int, int, int]]:
    file, size = artifacts.named(dataset.contents.files, INDEX), INDEX_ROW.itemsize
    header = file.size - size * dataset.contents.images
    data = b"".join(backend.storage.read(file.key, header + start * size, header + stop * size))
    return list(np.frombuffer(data, INDEX_ROW).tolist())


def _names(backend: Backend, dataset: Dataset) -> Iterator[bytes]:
    rest = b""
    for chunk in backend.storage.read(artifacts.named(dataset.contents.files, NAMES).key):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
