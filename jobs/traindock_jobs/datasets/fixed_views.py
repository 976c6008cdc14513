"""Tell copies from other shots in the view of a fixed camera.

Two such shots can differ by less than saving one again changes it, so the thumbnails alone cannot say. But a camera
saves all its shots in one way: at one size, and with one encoding. So only a file that was saved in another way can be
a copy.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .fingerprints import Fingerprints, thumbnail_parts

COPY_DIFFERENCE = 0.1  # the most between two copies' thumbnails: root mean square, as a share of their own contrast
_RESAVING_NOISE = 0.9  # what saving again does to a thumbnail: root mean square, in grey levels
_LEAST_SHOTS = 4  # saved in one way. Fewer may be copies that one program has given the same size
_MOST_COPIES = 20  # of one picture, however they were saved
_RESAVING_PEAK = 5  # and the most that it does to one of its cells, where a scratch does more
_SHARE_OF_COPIES = 0.9
_STANDING_OUT = 2  # times nearer than other shots
_BLOCK = 512


def has_many_shots(view: Fingerprints) -> bool:
    """Return whether some distinct files that look alike are too many to be copies of one picture."""
    return len(view) > _MOST_COPIES or max(Counter(_ways_of_saving(view)).values()) >= _LEAST_SHOTS


def copies_among_shots(view: Fingerprints) -> Iterator[tuple[int, int]]:
    """Yield the position of each copy, and of the file that it is nearest to among those saved in a commoner way.

    A copy matches its original closely. But so may another shot, so the match must also stand out from the rest. Many
    files that were saved in one way are judged together: nearly all must match, and some must stand out.
    """
    ways = _ways_of_saving(view)
    counts = Counter(ways)
    # Some cameras fit their JPEG tables to each shot, so the rare encodings of one size count as one.
    ways = [way if counts[way] >= _LEAST_SHOTS else (*way[:2], 0) for way in ways]
    rank_of = {way: rank for rank, (way, _) in enumerate(Counter(sorted(ways, reverse=True)).most_common())}
    if len(rank_of) == 1:
        return
    ranks = np.array([rank_of[way] for way in ways])
    originals, stands_out = _find_originals(thumbnail_parts(view["thumbnail"].tolist())[0], ranks)
    sizes, matched = np.bincount(ranks), np.bincount(ranks, originals >= 0)
    are_copies = (matched >= _SHARE_OF_COPIES * sizes) & (np.bincount(ranks, stands_out) > 0)
    is_copy = np.where(sizes[ranks] < _LEAST_SHOTS, stands_out, are_copies[ranks] & (originals >= 0))
    for copy in np.flatnonzero(is_copy).tolist():
        yield copy, int(originals[copy])


def _ways_of_saving(view: Fingerprints) -> list[tuple[int, int, int]]:
    encodings = view["encoding_crc"] * view["encoding_crc"].all()  # format 2 did not record it
    return list(zip(view["width"].tolist(), view["height"].tolist(), encodings.tolist(), strict=True))


def _find_originals(greys: NDArray[np.float32], ranks: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Return for each thumbnail the nearest of a lower rank, or -1 if that is no match. Also say which stand out.

    They are sorted along the direction in which they vary most, and compared only with those nearby in that order.
    """
    contrast = greys.std(1)
    greys = greys - greys.mean(1, keepdims=True)
    greys -= greys.mean(0)
    order = np.argsort(greys @ np.linalg.eigh(greys.T @ greys)[1][:, -1], kind="stable")
    squares = np.square(greys).sum(1)
    originals, stands_out = np.empty(len(greys), np.intp), np.empty(len(greys), np.bool_)
    for start in range(0, len(order), _BLOCK):
        rows, nearby = order[start : start + _BLOCK], order[max(0, start - 2 * _BLOCK) : start + 3 * _BLOCK]
        squared = squares[rows, None] + squares[nearby] - 2 * greys[rows] @ greys[nearby].T
        distances = np.sqrt(squared.clip(0) / greys.shape[1])
        usual = np.partition(distances, _LEAST_SHOTS)[:, _LEAST_SHOTS]  # past itself and a few copies
        distances[ranks[rows, None] <= ranks[nearby]] = np.inf
        nearest, distance = nearby[distances.argmin(1)], distances.min(1)
        is_close = (distance <= _RESAVING_NOISE) & (np.abs(greys[rows] - greys[nearest]).max(1) <= _RESAVING_PEAK)
        stands_out[rows] = (distance <= COPY_DIFFERENCE * contrast[rows]) & (_STANDING_OUT * distance <= usual)
        originals[rows] = np.where(is_close | stands_out[rows], nearest, -1)
    return originals, stands_out
