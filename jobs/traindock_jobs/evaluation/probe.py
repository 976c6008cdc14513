"""Measure how well features tell classes apart, with a linear probe that needs no training."""

import numpy as np
from numpy.typing import NDArray

from ..data.sampler import Indices
from ..tasks import ImageScores, Labels, Objective

_PENALTIES = (0.03, 0.1, 0.3, 1.0, 3.0)  # for features whose mean squared length is 1
_FEWEST_IMAGES_PER_CLASS = 8


def probe_sample(labels: Indices, most: int) -> Indices:
    """Return the positions of up to `most` images, with an equal limit for each class.

    Where classes are many, it takes only some of them, so that each image has others of its class to be known by.
    """
    random = np.random.default_rng(0)
    classes = random.permutation(np.unique(labels))
    each = max(_FEWEST_IMAGES_PER_CLASS, most // len(classes))
    chosen = [random.permutation(np.flatnonzero(labels == one))[:each] for one in classes[:most]]
    return np.sort(np.concatenate(chosen)[:most])


def leave_one_out_score(features: NDArray[np.float32], labels: Labels, objective: Objective) -> float:
    """Return the main metric of ridge regression, when each image is predicted by a fit to all the others."""
    return leave_group_out_scores(features, labels, np.arange(len(labels)), objective).value


def leave_group_out_scores(
    features: NDArray[np.float32], labels: Labels, groups: Indices, objective: Objective
) -> ImageScores:
    """Score ridge regression, when each group of images is predicted by a fit to all the other groups.

    One decomposition gives every image's result at every penalty. The penalty with the least squared error counts.
    """
    targets, centred = (
        objective.indicators(labels, labels.max() + 1).astype(float),
        features - features.mean(0, dtype=np.float64),
    )
    similarities = centred @ centred.T
    variances, directions = np.linalg.eigh(similarities / max(similarities.diagonal().mean(), 1e-12))
    members = [np.flatnonzero(groups == one) for one in np.unique(groups)]

    def errors(penalty: float) -> NDArray[np.float64]:
        hat = (directions * (variances / (variances + penalty))) @ directions.T + 1 / len(labels)
        found, unexplained = targets - hat @ targets, np.eye(len(labels)) - hat
        for own in members:
            found[own] = np.linalg.lstsq(unexplained[np.ix_(own, own)], found[own])[0]
        return np.asarray(found)

    least = min(map(errors, _PENALTIES), key=np.linalg.norm)
    return objective.score([(targets - least).astype(np.float32)], labels)
