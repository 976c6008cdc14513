"""Writing and reading the stored form that `traindock_core.store.dataset_files` describes."""

import hashlib
import json
import statistics
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from traindock_core.formats import FORMAT, require_readable
from traindock_core.planning.planner import DatasetStats
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import INDEX, INDEX_ROW, MANIFEST, NAMES, SPLITS, shard_name

from .samples import Picture

_SHARD_BYTES = 512 << 20


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = FORMAT
    classes: tuple[str, ...]
    splits: dict[str, int]
    median_side: int  # of each image's longer side, in pixels
    shards: tuple[str, ...]
    content_hash: str
    pixel_range: PixelRange | None = None

    @property
    def stats(self) -> DatasetStats:
        return DatasetStats(classes=len(self.classes), splits=self.splits, median_side=self.median_side)


def write_dataset(
    pictures: Sequence[Picture],
    classes: Sequence[str],
    read: Callable[[Picture], bytes],
    folder: Path,
    pixel_range: PixelRange | None = None,
) -> Manifest:
    labels = {name: label for label, name in enumerate(classes)}
    index = np.zeros(len(pictures), INDEX_ROW)
    digest = hashlib.sha256(json.dumps(list(classes)).encode())
    shards: list[str] = []
    with ExitStack() as open_shard, (folder / NAMES).open("w") as names:
        offset = _SHARD_BYTES
        for row, picture in enumerate(pictures):
            if offset >= _SHARD_BYTES:
                open_shard.close()
                shards.append(shard_name(len(shards)))
                shard, offset = open_shard.enter_context((folder / shards[-1]).open("wb")), 0
            length = shard.write(read(picture))
            index[row] = (len(shards) - 1, offset, length, labels[picture.label], SPLITS.index(picture.split))
            offset += length
            names.write(json.dumps(picture.name) + "\n")
            digest.update(picture.sha256)
    digest.update(index.tobytes())
    if pixel_range:  # caches of decoded images are keyed by the hash
        digest.update(json.dumps(pixel_range).encode())
    np.save(folder / INDEX, index, allow_pickle=False)
    counts = Counter(picture.split for picture in pictures)
    manifest = Manifest(
        classes=tuple(classes),
        splits={split: counts[split] for split in SPLITS if counts[split]},
        median_side=statistics.median_low(max(picture.width, picture.height) for picture in pictures),
        shards=tuple(shards),
        content_hash=digest.hexdigest(),
        pixel_range=pixel_range,
    )
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest)))
    return manifest


class StoredDataset:
    def __init__(self, folder: Path) -> None:
        stored = json.loads((folder / MANIFEST).read_bytes())
        require_readable(stored.get("format"), "The dataset's manifest")
        known = {field.name: stored[field.name] for field in fields(Manifest) if field.name in stored}
        known |= {name: tuple(value) for name, value in known.items() if isinstance(value, list)}
        self.manifest = Manifest(**known)
        self._index = np.load(folder / INDEX, allow_pickle=False)
        self._shards = [(folder / name).open("rb") for name in self.manifest.shards]
        self._names = (folder / NAMES).open("rb")
        self._lock = threading.Lock()

    def names(self, rows: Sequence[int]) -> list[str]:
        """The original names of a few rows. They are not kept in memory."""
        self._names.seek(0)
        wanted = set(rows)
        found = {row: str(json.loads(line)) for row, line in enumerate(self._names) if row in wanted}
        return [found[row] for row in rows]

    def split(self, name: str) -> "Split":
        """Or, for "all", every image."""
        wanted = range(len(SPLITS)) if name == "all" else [SPLITS.index(name)]
        rows = np.flatnonzero(np.isin(self._index["split"], wanted))
        return Split(name, rows, self._index["label"][rows].astype(np.int64), self)

    def held_out(self) -> "Split":
        return self.split("test" if "test" in self.manifest.splits else "validation")

    def read(self, row: int) -> bytes:
        shard, offset, length, *_ = self._index[row].item()
        with self._lock:
            self._shards[shard].seek(offset)
            data: bytes = self._shards[shard].read(length)
        return data

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file in (*self._shards, self._names):
            file.close()


@dataclass(frozen=True)
class Split:
    name: str
    rows: np.ndarray[tuple[int], np.dtype[np.intp]]
    labels: np.ndarray[tuple[int], np.dtype[np.int64]]
    dataset: StoredDataset

    def __len__(self) -> int:
        return len(self.rows)

    def sample(self, most: int) -> "Split":
        """All of it, or as many as that at random, in their order."""
        kept = np.sort(np.random.default_rng(0).permutation(len(self))[:most])
        return Split(self.name, self.rows[kept], self.labels[kept], self.dataset)

    def names(self, positions: Iterable[int]) -> list[str]:
        return self.dataset.names([int(self.rows[position]) for position in positions])

    def read(self, position: int) -> bytes:
        return self.dataset.read(int(self.rows[position]))
