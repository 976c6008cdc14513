"""Predict labels from frozen features: ridge regression on what the classes' names leave unexplained."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from .heap import Matrix

_PENALTY = 0.3
_LOGIT_SCALE = 100


class Suggester:
    def __init__(
        self, features: Matrix, lengths: Matrix, targets: NDArray[np.bool_], names: Matrix, *, multi_label: bool
    ) -> None:
        self._names, self._multi_label = names, multi_label
        residuals = targets - 0.5 * self._prior(features, lengths)
        inverse = np.linalg.inv(features.T @ features + _PENALTY * np.eye(features.shape[1], dtype=np.float32))
        self._weights = inverse @ (features.T @ residuals)
        leverage = np.einsum("ij,ij->i", features @ inverse, features)[:, None]
        self.left_out = self._probabilities(targets - (residuals - features @ self._weights) / (1 - leverage))

    def predict(self, features: Matrix, lengths: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
        return self._probabilities(0.5 * self._prior(features, lengths) + features @ self._weights), np.zeros(
            len(features), bool
        )

    def _prior(self, features, lengths):
        return softmax(_LOGIT_SCALE * lengths[:, None] * (features @ self._names.T), 1)

    def _probabilities(self, scores):
        return expit(10 * (scores - 0.3)) if self._multi_label else softmax(8 * scores, 1)
