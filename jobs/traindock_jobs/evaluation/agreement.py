"""Check whether an exported model gives the same answers as the model that it came from."""

import math

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import AccuracyChange, Agreement
from traindock_core.images import preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from ..datasets.stored import Split
from ..models.runners import Runner
from ..objectives import Logits
from ..objectives.single_label import predicted_labels, probabilities

# In fp32, engines differ only by the order of their sums.
FP32_TOLERANCE = 0.005
_IMAGES_CHECKED = 8  # few will do, as every probability is compared and not just the best


def agreement(logits: Logits, reference: Logits, engine: str) -> Agreement:
    """Return how closely the probabilities and top classes match those of a reference, which ran on `engine`."""
    difference = np.abs(probabilities(logits) - probabilities(reference))
    return Agreement(
        reference=engine,
        images=len(logits),
        same_top1=float(np.mean(predicted_labels(logits) == predicted_labels(reference))),
        largest_difference=float(f"{np.nan_to_num(difference, nan=1).max():.3g}"),
    )


def accuracy_change(logits: Logits, reference: Logits, labels: NDArray[np.int64], split: str) -> AccuracyChange:
    """Return how much top-1 accuracy dropped from the reference's, with a 95% margin of error."""
    predicted, before = predicted_labels(logits), predicted_labels(reference)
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


def check_export(exported: Runner, original: Runner, split: Split, preprocessing: Preprocessing) -> Agreement:
    """Return how an export agrees with the model on torch, for a few of a split's images."""
    sample = split.sample(_IMAGES_CHECKED)
    pixels = np.stack([preprocess_image(sample.read(at), preprocessing) for at in range(len(sample))])
    inputs = to_model_input(pixels, preprocessing)
    return agreement(exported(inputs), original(inputs), "torch")
