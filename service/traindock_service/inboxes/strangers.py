"""Find the images that fit no class. Each measure is relative to what is usual in its own heap."""

import numpy as np
from numpy.typing import NDArray

from .heap import Heap, Matrix, Positions

_LEAST_REFERENCES, _MOST_REFERENCES = 8, 500
_FAR_FROM_LABELLED = 0.4  # of the usual likeness of a labelled image to the nearest other
_FAR_FROM_NAMES = 0.6  # of the usual likeness of an image to its best name
_ROWS_AT_ONCE = 8192


def likeness_to_classes(
    heap: Heap, labelled: Matrix, targets: NDArray[np.bool_], skipped: Positions, names: Matrix | None
) -> Matrix:
    """Return how like some class each image is. Below 1, it fits none. Give `names` only if they can be trusted."""
    measures, is_like_skipped = [], np.zeros(len(heap.images), np.bool_)
    if len(labelled) >= _LEAST_REFERENCES:
        references = labelled[_of_every_class(targets)]
        usual = max(0.05, float(np.median(np.sort(references @ references.T)[:, -2])))
        nearest = _nearest(heap.features, references)
        measures.append(nearest / (_FAR_FROM_LABELLED * usual))
        if len(skipped):
            is_like_skipped = _nearest(heap.features, heap.features[skipped[:_MOST_REFERENCES]]) > np.maximum(
                nearest, usual
            )
    if names is not None:
        best = (heap.lengths[:, None] * (heap.features @ names.T) + names @ heap.mean).max(1)
        measures.append(best / (_FAR_FROM_NAMES * max(0.01, float(np.median(best[heap.has_features])))))
    likeness = np.mean(measures, 0) if measures else np.ones(len(heap.images))
    return np.where(is_like_skipped, np.minimum(likeness, 0.99), likeness).astype(np.float32)


def _of_every_class(targets: NDArray[np.bool_]) -> Positions:
    """Return a bounded number of positions, taken from each class in turn."""
    counts = targets.cumsum(0, dtype=np.int32)
    turns = np.where(targets, counts, len(targets)).min(1)
    turns[~targets.any(1)] = np.arange((~targets.any(1)).sum())
    return np.argsort(turns, kind="stable")[: max(_MOST_REFERENCES, 2 * targets.shape[1])]


def _nearest(rows: Matrix, references: Matrix) -> Matrix:
    starts = range(0, len(rows), _ROWS_AT_ONCE)
    return np.concatenate([(rows[start : start + _ROWS_AT_ONCE] @ references.T).max(1) for start in starts])
