"""Know where each image of a line's versions lies, and which versions hold it.

pool.json  the shards, and the versions in an order that puts each version right after its parent
pool.bin   the spans, sorted by image

A span says that a run of versions in that order holds an image. A version that keeps an image only lengthens a span.
So the table grows with the changes, and an image that has no span left is held by no version.
"""

import json
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..entities import StoredFile
from ..errors import Invalid
from ..formats import FORMAT, require_readable
from .dataset_files import IMAGE_ID, INDEX_ROW, fingerprints_name, shard_name

CONTENTS = "pool.json"
SPANS = "pool.bin"

_PLACE = [("shard", "<u4"), ("offset", "<u8"), ("length", "<u4")]
SPAN = np.dtype([("image", IMAGE_ID), *_PLACE, ("split", "u1"), ("start", "<u4"), ("stop", "<u4")])
_NOWHERE = np.iinfo(np.uint32).max  # the shard of an image that has not been placed yet

Rows = NDArray[np.void]


@dataclass(frozen=True)
class Shard:
    """A shard is a file of images, and a file of their fingerprints. Format 1 has no fingerprints."""

    images: StoredFile
    fingerprints: StoredFile | None


@dataclass(kw_only=True)
class PoolContents:
    """The contents are what the spans' numbers refer to."""

    format: int = FORMAT
    shards: list[Shard] = field(default_factory=list)
    versions: list[str] = field(default_factory=list)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Return the contents in a `pool.json`."""
        stored = json.loads(data)
        require_readable(stored["format"], "The dataset's table of images")
        shards = [
            Shard(StoredFile(**one["images"]), one["fingerprints"] and StoredFile(**one["fingerprints"]))
            for one in stored["shards"]
        ]
        return cls(format=stored["format"], shards=shards, versions=stored["versions"])

    @property
    def files(self) -> dict[str, StoredFile]:
        """Return the shards' files, named by each shard's number in the pool."""
        named = {shard_name(number): one.images for number, one in enumerate(self.shards)}
        return named | {fingerprints_name(n): one.fingerprints for n, one in enumerate(self.shards) if one.fingerprints}


class PoolTable:
    """The table of one line's images."""

    def __init__(self, contents: PoolContents | None = None, spans: bytes = b"") -> None:
        self.contents = replace(contents or PoolContents(), format=FORMAT)
        self._spans: Rows = np.frombuffer(spans, SPAN).copy()

    def encode(self) -> dict[str, bytes]:
        """Return the table's files by name. Raise `Invalid` if it does not say where an image lies."""
        if (self._spans["shard"] == _NOWHERE).any():
            raise _damaged()
        return {CONTENTS: json.dumps(self.contents, default=vars).encode(), SPANS: self._spans.tobytes()}

    def find(self, image: bytes) -> np.void | None:
        """Return a span of an image, or None if no version holds it."""
        at = int(np.searchsorted(self._spans["image"], wanted := np.array(image, IMAGE_ID)))
        return self._spans[at] if at < len(self._spans) and self._spans["image"][at] == wanted else None

    def ancestors(self, id: str) -> list[int]:
        """Return the positions of the versions that one descends from. Ids sort by age.

        A version stands between a parent and its child only if it is younger than that child.
        """
        versions, found = self.contents.versions, []
        for position in reversed(range(versions.index(id))):
            if versions[position] < id:
                id = versions[position]
                found.append(position)
        return found

    def is_held_at(self, image: bytes, positions: Sequence[int]) -> bool:
        """Return whether the version at any of some positions holds an image."""
        images, wanted = self._spans["image"], np.array(image, IMAGE_ID)
        spans = self._spans[np.searchsorted(images, wanted) : np.searchsorted(images, wanted, "right")]
        return any(start <= at < stop for *_, start, stop in spans.tolist() for at in positions)

    def locate(self, pooled: Rows) -> Rows:
        """Return a pooled version's index with each image's place in the pool's shards, in place of its id."""
        at, is_found = _search(self._spans["image"], pooled["image"])
        if not is_found.all():
            raise _damaged()
        index = np.empty(len(pooled), INDEX_ROW)
        for name, _ in _PLACE:
            index[name] = self._spans[name][at]
        index["label"], index["split"] = pooled["label"], pooled["split"]
        return index

    def add_version(self, id: str, parent: str | None, pooled: Rows) -> None:
        """Record that a version holds the images of its index. Those that are new must then be placed."""
        versions, spans = self.contents.versions, self._spans
        position = versions.index(parent) + 1 if parent in versions else len(versions)
        versions.insert(position, id)
        images, first = np.unique(pooled["image"], return_index=True)
        at, is_held = _search(images, spans["image"])
        spans["split"][is_held] = pooled["split"][first[at[is_held]]]

        # The later versions move up by one. A span that reaches the new version is lengthened, or else cut in two.
        is_lengthened = is_held & (spans["start"] <= position) & (spans["stop"] >= position)
        spans["start"] += (spans["start"] >= position) & ~is_lengthened
        spans["stop"] += (spans["stop"] > position) | is_lengthened
        is_cut = ~is_held & (spans["start"] < position) & (spans["stop"] > position)
        later_parts = spans[is_cut]
        later_parts["start"], spans["stop"][is_cut] = position + 1, position

        is_new = ~_search(spans["image"][is_lengthened], images)[1]
        new = np.zeros(is_new.sum(), SPAN)
        new["image"], new["shard"] = images[is_new], _NOWHERE
        at, is_found = _search(spans["image"], new["image"])
        new[is_found] = spans[at[is_found]]
        new["split"], new["start"], new["stop"] = pooled["split"][first[is_new]], position, position + 1
        spans = np.concatenate([spans, later_parts, new])
        self._spans = spans[np.argsort(spans["image"], kind="stable")]

    def remove_versions(self, ids: Collection[str]) -> None:
        """Forget some versions, and the images that only they held."""
        is_kept = [id not in ids for id in self.contents.versions]
        self.contents.versions = [id for id in self.contents.versions if id not in ids]
        kept_before = np.cumsum([0, *is_kept])
        for end in ("start", "stop"):
            self._spans[end] = kept_before[self._spans[end]]
        self._spans = self._spans[self._spans["start"] < self._spans["stop"]]

    def place(self, shard: Shard, images: NDArray[np.bytes_], offsets: NDArray[Any], lengths: NDArray[Any]) -> None:
        """Add a shard, and record that some images lie in it, wherever they lay before."""
        images, first = np.unique(images, return_index=True)
        at, is_moved = _search(images, self._spans["image"])
        self._spans["shard"][is_moved] = len(self.contents.shards)
        self._spans["offset"][is_moved] = offsets[first[at[is_moved]]]
        self._spans["length"][is_moved] = lengths[first[at[is_moved]]]
        self.contents.shards.append(shard)

    def drop_empty_shards(self) -> None:
        """Forget the shards in which no image lies. The others get new numbers."""
        used, self._spans["shard"] = np.unique(self._spans["shard"], return_inverse=True)
        if _NOWHERE in used:
            raise _damaged()
        self.contents.shards = [self.contents.shards[number] for number in used.tolist()]

    def images_by_shard(self) -> list[Rows]:
        """Return, for each shard, one span of each image that lies in it, by offset."""
        spans = self._spans[np.unique(self._spans["image"], return_index=True)[1]]
        spans = spans[np.lexsort((spans["offset"], spans["shard"]))]
        return np.split(spans, np.searchsorted(spans["shard"], range(1, len(self.contents.shards) + 1)))[:-1]


def find_in_file(read: Callable[[int, int], bytes], size: int, image: bytes) -> np.void:
    """Return a span of an image from a `pool.bin`, of which `read` gives a range of bytes.

    Ids are spread evenly, so the first read nearly always has it.
    """
    low, high, wanted = 0, size // SPAN.itemsize, np.array(image, IMAGE_ID)
    middle, reach = int.from_bytes(wanted.tobytes()[:8]) * high >> 64, 2 * math.isqrt(high)
    while low < high:
        start, stop = max(low, middle - reach), min(high, middle + reach)
        spans = np.frombuffer(read(start * SPAN.itemsize, stop * SPAN.itemsize), SPAN)
        if len(found := spans[spans["image"] == wanted]):
            span: np.void = found[0]
            return span
        low, high = (low, start) if wanted < spans["image"][0] else (stop, high)
        middle = (low + high) // 2
    raise _damaged()


def _search(among: NDArray[Any], wanted: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Return where each wanted id is among some sorted ids, and whether it is there at all."""
    at = np.searchsorted(among, wanted)
    is_found = at < len(among)
    is_found[is_found] = among[at[is_found]] == wanted[is_found]
    return at, is_found


def _damaged() -> Invalid:
    return Invalid("corrupt_file", "The dataset's table of images in the storage lacks an image of this version.")
