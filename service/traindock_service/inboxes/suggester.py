"""Predict labels from frozen features: ridge regression on what the classes' names leave unexplained.

Ridge regression has each labelled image's leave-one-out prediction in closed form. Those give the probabilities
their scale, and the suggestions their measured accuracy. The constants were chosen on training images alone.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from .heap import Matrix

_PENALTY = 0.3  # for features of length 1
_INTERCEPT = 0.5  # the value of a constant feature, through which a common class gets its due
_LOGIT_SCALE = 100  # of SigLIP's cosines
_MOST_NAME_WEIGHT = 0.6
_NAME_WEIGHT_DOUBT = 0.3  # how much evidence the first guess at that weight counts for
_CLEAR_NAMES = 0.5  # names whose likeliest class gets this much of the probability above chance are fully trusted
_LEAST_CENTRING = 0.25
_SHARPNESSES = np.geomspace(0.25, 4, 13)
_FLOOR = 0.02  # of a score, before it becomes a probability


class Names:
    """What the classes' names say of an image. A class whose name has not been read has a row of zeros."""

    def __init__(self, features: Matrix, mean: Matrix, sample: Matrix, *, multi_label: bool) -> None:
        """`sample` has some of the heap's features, less their `mean`."""
        self._features, self._multi_label = features, multi_label
        logits, chance = _LOGIT_SCALE * sample @ features.T, 1 / max(2, len(features))
        # A name such as NG3 tells no images apart.
        clarity = (softmax(logits, 1).max(1).mean() - chance) / (1 - chance) if len(features) > 1 else 1
        self.trust = float(np.clip(clarity / _CLEAR_NAMES, 0, 1)) ** 2 if features.any() else 0.0
        # How well a name fits the whole heap is noise in such a name. In a clear one, it shows a common class.
        is_read = features.any(1)
        fit = _LOGIT_SCALE * features @ mean
        fit = np.where(is_read, fit - fit[is_read].mean(), 0) if is_read.any() else fit
        self._offsets = 0 if multi_label else self.trust * (1 - _LEAST_CENTRING) * fit

    def probabilities(self, features: Matrix, lengths: Matrix) -> Matrix:
        """Return each class's probability for each image, by the names alone."""
        logits = _LOGIT_SCALE * lengths[:, None] * (features @ self._features.T) + self._offsets
        if self._multi_label:
            return np.asarray(expit(logits - 1) * self._features.any(1), np.float32)
        return np.asarray(softmax(logits, 1), np.float32)


class Suggester:
    """A fit to some labelled images, of which there may be none."""

    def __init__(
        self, features: Matrix, lengths: Matrix, targets: NDArray[np.bool_], names: Names, *, multi_label: bool
    ) -> None:
        self._names, self._multi_label, self._has_labels = names, multi_label, bool(len(targets))
        self._base = 1 / max(2, targets.shape[1])
        rows = np.hstack([features, np.full((len(features), 1), _INTERCEPT, np.float32)])
        solution = _ridge_solution(rows)
        labels, prior = targets.astype(np.float32) - self._base, names.probabilities(features, lengths) - self._base
        # The names' weight is fitted too, by generalized least squares. So names that mislead soon count for nothing.
        unexplained = (prior - rows @ (solution @ prior)) / _PENALTY
        guess = _NAME_WEIGHT_DOUBT * _MOST_NAME_WEIGHT * names.trust
        weight = ((unexplained * labels).sum() * names.trust + guess) / (
            (unexplained * prior).sum() + _NAME_WEIGHT_DOUBT
        )
        self._name_weight = float(np.clip(weight, 0, 1 if multi_label else _MOST_NAME_WEIGHT))
        residuals = labels - self._name_weight * prior
        self._weights = solution @ residuals
        leverage = np.einsum("ij,ji->i", rows, solution)[:, None]
        scores = self._base + labels - (residuals - rows @ self._weights) / (1 - leverage)
        self._sharpness = min(_SHARPNESSES, key=lambda one: self._loss(scores, targets, one))
        self.left_out = self._probabilities(scores, self._sharpness)

    def predict(self, features: Matrix, lengths: Matrix) -> Matrix:
        """Return each class's probability for each image."""
        prior = self._names.probabilities(features, lengths)
        if not self._has_labels:
            return prior
        scores = self._name_weight * (prior - self._base) + features @ self._weights[:-1]
        return self._probabilities(self._base + scores + _INTERCEPT * self._weights[-1], self._sharpness)

    def _probabilities(self, scores: Matrix, sharpness: float) -> Matrix:
        if self._multi_label:
            return np.asarray(expit(8 * sharpness * (scores - 0.5)), np.float32)
        return np.asarray(softmax(2 * sharpness * np.log(np.maximum(scores, _FLOOR)), 1), np.float32)

    def _loss(self, scores: Matrix, targets: NDArray[np.bool_], sharpness: float) -> float:
        """Return the log loss on some of the labelled images, with a prior that keeps the sharpness near 1."""
        step = 1 + len(scores) // 500
        found, targets = self._probabilities(scores[::step], sharpness), targets[::step]
        right = np.where(targets, found, 1 - found) if self._multi_label else found[targets]
        return float(-np.log(np.maximum(right, 0.01)).sum() + 4 * np.log(sharpness) ** 2)


def _ridge_solution(rows: Matrix) -> Matrix:
    """Return the matrix that turns the rows' targets into weights. It inverts the smaller of the two Gram matrices."""
    count, width = rows.shape
    if count < width:
        return np.asarray(rows.T @ np.linalg.inv(rows @ rows.T + _PENALTY * np.eye(count, dtype=np.float32)))
    return np.asarray(np.linalg.inv(rows.T @ rows + _PENALTY * np.eye(width, dtype=np.float32)) @ rows.T)
