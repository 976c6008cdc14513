"""Read the stored form that `traindock_core.store.dataset_files` describes."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.datasets import Renames
from traindock_core.formats import FORMAT, require_readable
from traindock_core.host.cpus import usable_cores
from traindock_core.planning.planner import DatasetStats
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import (
    FINGERPRINT,
    GROUPS,
    INDEX,
    LABEL_SETS,
    MANIFEST,
    NAMES,
    SHARD_ROW,
    SPLITS,
    fingerprints_name,
    load_fingerprints,
    shard_name,
)

from .fingerprints import Fingerprint, Fingerprints, fingerprint_of_file

_DECODED_AT_ONCE = 64


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """The manifest says what a version of a dataset holds."""

    format: int = FORMAT
    classes: tuple[str, ...]
    splits: dict[str, int]
    median_side: int  # of each image's longer side, in pixels
    shards: tuple[str, ...]
    content_hash: str
    pixel_range: PixelRange | None = None
    has_groups: bool = False
    renames: Renames = field(default_factory=dict)  # since the first version
    multi_label: bool = False

    @property
    def stats(self) -> DatasetStats:
        """Return what the planner needs to know."""
        return DatasetStats(classes=len(self.classes), splits=self.splits, median_side=self.median_side)


class StoredDataset:
    """A version of a dataset on disk. A file is opened when it is first needed, and stays open."""

    def __init__(self, files: Path | Callable[[str], Path], advanced: Callable[[], None] = lambda: None) -> None:
        """`files` is a folder, or gives the path of a file by its name. `advanced` is called during long work."""
        self._locate = files.joinpath if isinstance(files, Path) else files
        self._advanced = advanced
        self._files: dict[str, BinaryIO] = {}
        self._lock = threading.Lock()
        stored = json.load(self.open(MANIFEST))
        require_readable(stored.get("format"), "The dataset's manifest")
        known = {field.name: stored[field.name] for field in fields(Manifest) if field.name in stored}
        known |= {name: tuple(value) for name, value in known.items() if isinstance(value, list)}
        self.manifest = Manifest(**known)
        self.index = np.load(self.open(INDEX), allow_pickle=False)
        self._is_used = np.ones(len(self.index), np.bool_)
        self._computed: dict[int, NDArray[np.void]] = {}

    def open(self, name: str) -> BinaryIO:
        """Return one of the files, at its start."""
        if name not in self._files:
            self._files[name] = self._locate(name).open("rb")
        self._files[name].seek(0)
        return self._files[name]

    def names(self, rows: Sequence[int]) -> list[str]:
        """Return the original names of some rows. They are not kept in memory."""
        wanted = set(rows)
        found = {row: str(json.loads(line)) for row, line in enumerate(self.open(NAMES)) if row in wanted}
        return [found[row] for row in rows]

    def groups(self) -> list[str]:
        """Return each row's group, which is empty where it has none."""
        return list(map(json.loads, self.open(GROUPS))) if self.manifest.has_groups else [""] * len(self.index)

    @cached_property
    def label_sets(self) -> list[list[int]]:
        """Return the classes that each value of the index's `label` stands for."""
        if self.manifest.multi_label:
            return list(json.load(self.open(LABEL_SETS)))
        return [[number] for number in range(len(self.manifest.classes))]

    def fingerprints(self) -> Fingerprints:
        """Return each row's fingerprint."""
        found = np.empty(len(self.index), FINGERPRINT)
        for number in range(len(self.manifest.shards)):
            rows, held = np.flatnonzero(self.index["shard"] == number), self.shard_rows(number)
            found[rows] = held["fingerprint"][np.searchsorted(held["offset"], self.index["offset"][rows])]
        return found

    @cached_property
    def checksums(self) -> NDArray[np.bytes_]:
        """Return each row's SHA-256, in a form that sorts."""
        return self.fingerprints()["sha256"].copy().view("S32")

    def shard_rows(self, number: int) -> NDArray[np.void]:
        """Return the offset and fingerprint of each image in a shard. For format 1, that decodes the images."""
        if self.manifest.format > 1:
            return load_fingerprints(self.open(fingerprints_name(number)))
        if number not in self._computed:
            rows = np.flatnonzero(self.index["shard"] == number)
            found = np.empty(len(rows), SHARD_ROW)
            found["offset"] = self.index["offset"][rows]
            with ThreadPoolExecutor(min(usable_cores(), 16)) as pool:
                for start in range(0, len(rows), _DECODED_AT_ONCE):
                    some = slice(start, start + _DECODED_AT_ONCE)
                    found["fingerprint"][some] = list(pool.map(self._fingerprint, rows[some]))
                    self._advanced()
            self._computed[number] = found
        return self._computed[number]

    def split(self, name: str) -> "Split":
        """Return a split or, for "all", every image."""
        wanted = range(len(SPLITS)) if name == "all" else [SPLITS.index(name)]
        rows = np.flatnonzero(np.isin(self.index["split"], wanted) & self._is_used)
        labels = self.index["label"][rows].astype(np.int64)
        return Split(name, rows, self._marks[labels] if self.manifest.multi_label else labels, self)

    def held_out(self) -> "Split":
        """Return the split that a result is reported on."""
        return self.split("test" if "test" in self.manifest.splits else "validation")

    def without(self, left_out: NDArray[np.bool_]) -> Self:
        """Return a view that lacks some rows. It has no split that is left empty."""
        view = copy(self)
        view._is_used = self._is_used & ~left_out
        counts = {name: len(view.split(name)) for name in self.manifest.splits}
        view.manifest = replace(self.manifest, splits={name: count for name, count in counts.items() if count})
        return view

    def read(self, row: int) -> bytes:
        """Return an image's bytes."""
        shard, offset, length, *_ = self.index[row].item()
        with self._lock:
            file = self._files.get(shard_name(shard)) or self.open(shard_name(shard))
            file.seek(offset)
            return file.read(length)

    @cached_property
    def _marks(self) -> NDArray[np.int8]:
        marks = np.zeros((len(self.label_sets), len(self.manifest.classes)), np.int8)
        for row, classes in zip(marks, self.label_sets, strict=True):
            row[classes] = 1
        return marks

    def _fingerprint(self, row: int) -> Fingerprint:
        return fingerprint_of_file(self.read(row), self.manifest.pixel_range)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file in self._files.values():
            file.close()


@dataclass(frozen=True)
class Split:
    """Some of a dataset's images, with their labels."""

    name: str
    rows: np.ndarray[tuple[int], np.dtype[np.intp]]
    labels: NDArray[Any]  # a class's number for each image or, with several labels, a row of 1 and 0
    dataset: StoredDataset

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, kept: NDArray[np.bool_] | NDArray[np.intp]) -> "Split":
        """Return the images that a mask or some positions pick."""
        return Split(self.name, self.rows[kept], self.labels[kept], self.dataset)

    def sample(self, most: int) -> "Split":
        """Return all of it, or as many as that at random, in their order."""
        return self.only(np.sort(np.random.default_rng(0).permutation(len(self))[:most]))

    def names(self, positions: Iterable[int]) -> list[str]:
        """Return the original names of some of its images."""
        return self.dataset.names([int(self.rows[position]) for position in positions])

    def read(self, position: int) -> bytes:
        """Return an image's bytes."""
        return self.dataset.read(int(self.rows[position]))
