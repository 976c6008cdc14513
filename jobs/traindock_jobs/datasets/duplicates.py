"""Finding the same picture twice: byte for byte, or resized and saved again."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .samples import Picture

THUMBNAIL_SIDE = 16
_GREYS = THUMBNAIL_SIDE**2

# Below this, different pictures of one thing, such as two handwritten ones, have thumbnails that are alike.
_SMALLEST_TO_COMPARE = 64
_TABLES = 12
_NEIGHBOURS = 8
_MOST_DIFFERING_BITS = 10
_MOST_DIFFERENCE = 0.1  # root mean square, as a share of the thumbnails' own contrast
_MOST_COLOUR_SHIFT = 12
_CHUNK = 2048
_BITS_SET = np.array([bin(byte).count("1") for byte in range(256)], np.uint8)


def thumbnail(image: Image.Image) -> bytes:
    """16×16 greys, and then the mean red, green and blue."""
    small = image.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BILINEAR)
    return small.convert("L").tobytes() + small.reduce(THUMBNAIL_SIDE).tobytes()


class Groups:
    """Positions joined into groups."""

    def __init__(self, count: int) -> None:
        self._parent = list(range(count))

    def join(self, first: int, second: int) -> None:
        low, high = sorted((self._root(first), self._root(second)))
        self._parent[high] = low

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


def same_pictures(pictures: Sequence[Picture]) -> Groups:
    groups = Groups(len(pictures))
    groups.join_equal(picture.sha256 for picture in pictures)
    is_large = [max(picture.width, picture.height) >= _SMALLEST_TO_COMPARE for picture in pictures]
    groups.join_equal(None if large else one.thumbnail for one, large in zip(pictures, is_large, strict=True))
    large = [position for position, is_so in enumerate(is_large) if is_so]
    thumbnails = [pictures[position].thumbnail for position in large]
    for first, second in _candidates(thumbnails):
        for at in np.flatnonzero(_alike(_as_array(thumbnails, first), _as_array(thumbnails, second))):
            groups.join(large[first[at]], large[second[at]])
    return groups


def _as_array(thumbnails: Sequence[bytes], positions: Iterable[int]) -> NDArray[np.float32]:
    joined = b"".join(thumbnails[position] for position in positions)
    return np.frombuffer(joined, np.uint8).reshape(-1, _GREYS + 3).astype(np.float32)


def _hashes(thumbnails: Sequence[bytes]) -> NDArray[np.uint64]:
    """A bit for each of the 64 lowest cosine frequencies, set where it is above their median."""
    steps = np.arange(THUMBNAIL_SIDE) + 0.5
    cosines = np.cos(np.pi * np.outer(np.arange(8), steps) / THUMBNAIL_SIDE).astype(np.float32)
    hashes = np.empty(len(thumbnails), np.uint64)
    for start in range(0, len(thumbnails), _CHUNK):
        rows = _as_array(thumbnails, range(start, min(start + _CHUNK, len(thumbnails))))
        spectra = (cosines @ rows[:, :_GREYS].reshape(-1, THUMBNAIL_SIDE, THUMBNAIL_SIDE) @ cosines.T).reshape(-1, 64)
        bits = spectra > np.median(spectra, axis=1, keepdims=True)
        hashes[start : start + _CHUNK] = np.packbits(bits, axis=1).view(np.uint64)[:, 0]
    return hashes


def _candidates(thumbnails: Sequence[bytes]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Pairs whose hashes are close. Hashes are sorted under several rotations of their bits, and each is compared
    only with its next few, so the work grows with the count and not its square."""
    hashes = _hashes(thumbnails)
    found = [np.empty((0, 2), np.intp)]
    for turn in np.linspace(1, 63, _TABLES).astype(np.uint64):
        order = np.argsort((hashes << turn) | (hashes >> (np.uint64(64) - turn)), kind="stable")
        for gap in range(1, _NEIGHBOURS + 1):
            differing = _BITS_SET[(hashes[order[:-gap]] ^ hashes[order[gap:]]).view(np.uint8)].reshape(-1, 8).sum(1)
            close = np.flatnonzero(differing <= _MOST_DIFFERING_BITS)
            found.append(np.sort(np.stack([order[close], order[close + gap]], axis=1), axis=1))
        found = [np.unique(np.concatenate(found), axis=0)]
    for start in range(0, len(found[0]), _CHUNK):
        yield found[0][start : start + _CHUNK, 0], found[0][start : start + _CHUNK, 1]


def _alike(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.bool_]:
    greys, others = first[:, :_GREYS], second[:, :_GREYS]
    same_pattern = (greys - others).std(1) <= _MOST_DIFFERENCE * np.minimum(greys.std(1), others.std(1))
    same_colour = np.abs(first[:, _GREYS:] - second[:, _GREYS:]).max(1) <= _MOST_COLOUR_SHIFT
    return np.asarray(same_pattern & same_colour)
