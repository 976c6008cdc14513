"""Whether an exported model gives the answers of the one that it came from."""

import math

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import AccuracyChange, Agreement

from ..training.scores import Logits, log_softmax

# In fp32, engines differ only by the order of their sums.
FP32_TOLERANCE = 0.005


def agreement(logits: Logits, reference: Logits, engine: str) -> Agreement:
    difference = np.abs(np.exp(log_softmax(logits)) - np.exp(log_softmax(reference)))
    return Agreement(
        reference=engine,
        images=len(logits),
        same_top1=float(np.mean(logits.argmax(1) == reference.argmax(1))),
        largest_difference=float(f"{np.nan_to_num(difference, nan=1).max():.3g}"),
    )


def accuracy_change(logits: Logits, reference: Logits, labels: NDArray[np.int64], split: str) -> AccuracyChange:
    predicted, before = logits.argmax(1), reference.argmax(1)
    right, was_right, count = predicted == labels, before == labels, len(labels)
    # Only the images that one model gets right and the other wrong bear on the drop. With few or none of them, all
    # that a sample shows is that they are under 3 in its size.
    margin = max(1.96 * math.sqrt(np.sum(right != was_right)), 3) / count
    return AccuracyChange(
        split=split,
        images=count,
        parent_top1=float(was_right.mean()),
        top1=float(right.mean()),
        drop=int(was_right.sum() - right.sum()) / count,
        margin=round(min(1.0, margin), 4),
        changed_predictions=int(np.sum(predicted != before)),
    )
