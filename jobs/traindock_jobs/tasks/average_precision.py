"""Compute average precision without interpolation, for a split and for bootstrap samples of it."""

import numpy as np
from numpy.typing import NDArray

from .objective import Logits, Mask

_FEWEST_SAMPLES, _MOST_SAMPLES = 30, 400
_MOST_VALUES = 200_000_000  # over all samples, which bounds the time
_VALUES_AT_ONCE = 4_000_000


def average_precisions(logits: Logits, truth: Mask, weights: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
    """Return a column for each class, which is NaN if it has no image, and a row for each weighting of the images."""
    weights = np.ones((1, len(logits))) if weights is None else weights
    found = np.full((len(weights), truth.shape[1]), np.nan)
    for column in np.flatnonzero(truth.any(0)):
        order = np.argsort(-logits[:, column], kind="stable")
        falling, hits = -logits[order, column], np.flatnonzero(truth[order, column])
        # Images with equal logits pass any threshold together.
        last = np.searchsorted(falling, falling[hits], side="right") - 1
        ordered = weights[:, order]
        right = ordered[:, hits].cumsum(1)[:, np.searchsorted(hits, last, side="right") - 1]
        precisions = right / np.maximum(ordered.cumsum(1)[:, last], 1e-12)
        found[:, column] = (precisions * ordered[:, hits]).sum(1) / ordered[:, hits].sum(1)
    found[:, truth.any(0) & np.isneginf(logits).all(0)] = 0  # a class that the model lacks passes no threshold
    return found


def bootstrap_means(logits: Logits, truth: Mask) -> NDArray[np.float64]:
    """Return the mAP of each of some samples. Equal splits get equal samples, so two models' results are paired.

    This is the Bayesian bootstrap, whose weights are never 0. So a rare label is in every sample.
    """
    samples = min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, _MOST_VALUES // truth.size))
    random, step = np.random.default_rng(0), max(1, _VALUES_AT_ONCE // len(truth))
    weights = (random.exponential(size=(min(step, samples - done), len(truth))) for done in range(0, samples, step))
    scored = truth.any(0)
    means = [average_precisions(logits, truth, some)[:, scored].sum(1) for some in weights]
    return np.asarray(np.concatenate(means) / max(1, scored.sum()))
