"""Temperature scaling, so that a probability of 0.9 is right about nine times in ten."""

import math

import numpy as np
from numpy.typing import NDArray

from .scores import Logits, log_softmax

MOST_IMAGES = 2000  # ample for one number
_COLDEST, _HOTTEST = 0.05, 20.0


def fit_temperature(logits: Logits, labels: NDArray[np.int64]) -> float:
    """With one made-up mistake shared among the images, or a split with none would ask for certainty."""
    count, classes = logits.shape
    doubt = 1 / (count + 2)
    own = logits[np.arange(count), labels]
    wanted = np.mean((1 - doubt) * own + doubt * (logits.sum(1) - own) / (classes - 1))
    # The loss is least where the mean expected logit is that of the targets, and that mean falls as it warms.
    low, high = _COLDEST, _HOTTEST
    for _ in range(20):
        middle = math.sqrt(low * high)
        expected = np.mean((np.exp(log_softmax(logits / np.float32(middle))) * logits).sum(1))
        low, high = (middle, high) if expected > wanted else (low, middle)
    return round(middle, 4)
