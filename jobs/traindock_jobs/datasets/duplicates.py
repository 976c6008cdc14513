"""Finding the same picture twice: byte for byte, or resized and saved again."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from traindock_core.store.dataset_files import THUMBNAIL_SIDE

from .fingerprints import SMALLEST_TO_COMPARE, Fingerprints, thumbnail_parts

_TABLES = 12
_NEIGHBOURS = 8
_MOST_DIFFERING_BITS = 10
_MOST_DIFFERENCE = 0.1  # root mean square, as a share of the thumbnails' own contrast
_MOST_COLOUR_SHIFT = 12
_CHUNK = 512
_BITS_SET = np.array([bin(byte).count("1") for byte in range(256)], np.uint8)


class Groups:
    """Positions joined into groups."""

    def __init__(self, count: int) -> None:
        self._parent = list(range(count))
        self._sizes = [1] * count

    def join(self, first: int, second: int) -> None:
        low, high = sorted((self._root(first), self._root(second)))
        if low != high:
            self._parent[high] = low
            self._sizes[low] += self._sizes[high]

    def size(self, position: int) -> int:
        return self._sizes[self._root(position)]

    def join_equal(self, keys: Iterable[Hashable | None]) -> None:
        seen: dict[Hashable, int] = {}
        for position, key in enumerate(keys):
            if key is not None:
                self.join(position, seen.setdefault(key, position))

    def members(self) -> list[list[int]]:
        by_root: defaultdict[int, list[int]] = defaultdict(list)
        for position in range(len(self._parent)):
            by_root[self._root(position)].append(position)
        return list(by_root.values())

    def _root(self, position: int) -> int:
        while (parent := self._parent[position]) != position:
            self._parent[position] = self._parent[parent]
            position = parent
        return position


def same_pictures(fingerprints: Fingerprints) -> Groups:
    """Return the positions joined into groups that each show one picture."""
    groups = Groups(len(fingerprints))
    groups.join_equal(fingerprints["sha256"].tolist())
    is_large = np.maximum(fingerprints["width"], fingerprints["height"]) >= SMALLEST_TO_COMPARE
    every: list[bytes] = fingerprints["thumbnail"].tolist()
    groups.join_equal(None if large else one for one, large in zip(every, is_large, strict=True))
    # One of each thumbnail, or its copies would take all the places of its neighbours.
    distinct: dict[bytes, int] = {}
    for position in np.flatnonzero(is_large).tolist():
        groups.join(position, distinct.setdefault(every[position], position))
    thumbnails, large = list(distinct), list(distinct.values())
    for first, second in _candidates(thumbnails):
        for at in np.flatnonzero(_alike((thumbnails[one] for one in first), (thumbnails[one] for one in second))):
            groups.join(large[first[at]], large[second[at]])
    return groups


def _hashes(thumbnails: Sequence[bytes]) -> NDArray[np.uint64]:
    """Return two hashes of each thumbnail's 64 lowest cosine frequencies, as two rows.

    The first has a bit for each, set where it is above their median. Those bits are noise in a symmetric picture, where
    most are near zero. So the second has the signs of fixed random sums of them.
    """
    sums = np.random.default_rng(0).standard_normal((63, 64), np.float32)
    steps = np.arange(THUMBNAIL_SIDE) + 0.5
    cosines = np.cos(np.pi * np.outer(np.arange(8), steps) / THUMBNAIL_SIDE).astype(np.float32)
    hashes = np.empty((2, len(thumbnails)), np.uint64)
    for start in range(0, len(thumbnails), _CHUNK):
        greys, _ = thumbnail_parts(thumbnails[start : start + _CHUNK])
        spectra = (cosines @ greys.reshape(-1, THUMBNAIL_SIDE, THUMBNAIL_SIDE) @ cosines.T).reshape(-1, 64)
        bits = np.stack([spectra > np.median(spectra, axis=1, keepdims=True), spectra[:, 1:] @ sums > 0])
        hashes[:, start : start + _CHUNK] = np.packbits(bits, axis=2).view(np.uint64)[..., 0]
    return hashes


def _candidates(thumbnails: Sequence[bytes]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Pairs whose hashes are close. Hashes are sorted under several rotations of their bits, and each is compared
    only with its next few, so the work grows with the count and not its square."""
    found = [np.empty(0, np.intp)]  # each pair as one number
    for hashes, turn in product(_hashes(thumbnails), np.linspace(1, 63, _TABLES).astype(np.uint64)):
        order = np.argsort((hashes << turn) | (hashes >> (np.uint64(64) - turn)), kind="stable")
        for gap in range(1, _NEIGHBOURS + 1):
            differing = _BITS_SET[(hashes[order[:-gap]] ^ hashes[order[gap:]]).view(np.uint8)].reshape(-1, 8).sum(1)
            close = np.flatnonzero(differing <= _MOST_DIFFERING_BITS)
            first, second = order[close], order[close + gap]
            found.append(np.minimum(first, second) * len(order) + np.maximum(first, second))
        pairs = np.sort(np.concatenate(found))  # np.unique hashes, which takes several times the memory
        found = [pairs[np.diff(pairs, prepend=-1) > 0]]
    for start in range(0, len(found[0]), _CHUNK):
        yield np.divmod(found[0][start : start + _CHUNK], len(thumbnails))


def _alike(first: Iterable[bytes], second: Iterable[bytes]) -> NDArray[np.bool_]:
    (greys, colours), (others, other_colours) = thumbnail_parts(first), thumbnail_parts(second)
    same_pattern = (greys - others).std(1) <= _MOST_DIFFERENCE * np.minimum(greys.std(1), others.std(1))
    same_colour = np.abs(colours - other_colours).max(1) <= _MOST_COLOUR_SHIFT
    return np.asarray(same_pattern & same_colour)
