"""Estimate how many of the suggestions that are left are right, from a random sample that people have checked."""

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.intervals import Interval, share_interval

from .heap import Matrix

_STRATA = (0, 0.1, 0.4)  # quantiles of the margins that are left. Most mistakes lie in the lowest


def estimate_share(is_right: NDArray[np.bool_], margins: Matrix, left: Matrix) -> tuple[float, Interval | None]:
    """Return the share and its interval, given the sample's `margins` and those of the images that are `left`.

    Labelling takes the hard images away, so an early sample is harder than what is left. It is therefore weighted to
    have the same spread of margins (post-stratification), and the interval is that of its effective size.
    """
    weights = np.zeros(len(is_right))
    if len(left):
        edges = np.quantile(left, _STRATA)
        sampled, wanted = np.digitize(margins, edges), np.digitize(left, edges)
        weights = np.bincount(wanted, minlength=len(edges) + 1)[sampled] / np.bincount(sampled)[sampled]
    weights = weights if weights.any() else np.ones(len(is_right))
    share, size = float(np.average(is_right, weights=weights)), weights.sum() ** 2 / np.square(weights).sum()
    # A few images that are left can differ from their own expected share.
    return round(share, 4), share_interval(share, float(1 / (1 / size + 1 / len(left)) if len(left) else size))
