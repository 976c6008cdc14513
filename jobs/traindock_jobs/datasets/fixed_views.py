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
_SHARE_OF_COPIES = 0.9
_BLOCK = 512


def has_many_shots(view: Fingerprints) -> bool:
    """Return whether some distinct files that look alike are too many to be copies of one picture."""
    return len(view) > _MOST_COPIES or max(Counter(_ways_of_saving(view)).values()) >= _LEAST_SHOTS


def copies_among_shots(view: Fingerprints) -> Iterator[tuple[int, int]]:
    """Yield the position of each copy, and of the file that it is nearest to among those saved in a commoner way.

    Many files that were saved in one way are copies only if nearly all look so. Otherwise they are the shots of
    another camera, of which some look like copies by chance.
    """
    ways = _ways_of_saving(view)
    counts = Counter(ways)
    # Some cameras fit their JPEG tables to each shot, so the rare encodings of one size count as one.
    ways = [way if counts[way] >= _LEAST_SHOTS else (*way[:2], 0) for way in ways]
    rank_of = {way: rank for rank, (way, _) in enumerate(Counter(sorted(ways, reverse=True)).most_common())}
    if len(rank_of) == 1:
        return
    ranks = np.array([rank_of[way] for way in ways])
    originals = _find_originals(thumbnail_parts(view["thumbnail"].tolist())[0], ranks)
    sizes, matched = np.bincount(ranks), np.bincount(ranks, originals >= 0)
    are_copies = (sizes < _LEAST_SHOTS) | (matched >= _SHARE_OF_COPIES * sizes)
    for copy in np.flatnonzero(are_copies[ranks] & (originals >= 0)).tolist():
        yield copy, int(originals[copy])


def _ways_of_saving(view: Fingerprints) -> list[tuple[int, int, int]]:
    encodings = view["encoding_crc"] * view["encoding_crc"].all()  # format 2 did not record it
    return list(zip(view["width"].tolist(), view["height"].tolist(), encodings.tolist(), strict=True))


def _find_originals(greys: NDArray[np.float32], ranks: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return for each thumbnail the nearest of a lower rank, or -1 if that is too far to be its original.

    They are sorted along the direction in which they vary most, and compared only with those nearby in that order.
    """
    contrast = greys.std(1)
    greys = greys - greys.mean(1, keepdims=True)
    greys -= greys.mean(0)
    order = np.argsort(greys @ np.linalg.eigh(greys.T @ greys)[1][:, -1], kind="stable")
    squares, originals = np.square(greys).sum(1), np.empty(len(greys), np.intp)
    for start in range(0, len(order), _BLOCK):
        rows, nearby = order[start : start + _BLOCK], order[max(0, start - 2 * _BLOCK) : start + 3 * _BLOCK]
        squared = squares[rows, None] + squares[nearby] - 2 * greys[rows] @ greys[nearby].T
        squared[ranks[rows, None] <= ranks[nearby]] = np.inf
        nearest, second = np.sqrt(np.partition(squared, 1)[:, :2].clip(0).T / greys.shape[1])
        stands_out = (nearest <= COPY_DIFFERENCE * contrast[rows]) & (2 * nearest <= second)
        originals[rows] = np.where((nearest <= _RESAVING_NOISE) | stands_out, nearby[squared.argmin(1)], -1)
    return originals
