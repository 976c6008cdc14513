"""Compare two models' predictions on the same images."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.metrics import Disagreement, Versus, WorseClass

from ..datasets.stored import Split
from ..objectives.single_label import Scores, summarise
from .classes import match_classes

_LISTED = 200
_SIGNIFICANCE = 0.05


def compare_predictions(
    split: Split, first: tuple[Scores, Sequence[str]], other: tuple[Scores, Sequence[str]], other_id: str
) -> Versus:
    """Return a verdict on the first model, and where the two disagree. Each is given as its scores and its classes."""
    (own, classes), (theirs, their_classes) = first, other
    differing = np.flatnonzero(np.array(match_classes(their_classes, classes))[theirs.predicted] != own.predicted)
    surest = differing[np.argsort(-(own.confidences + theirs.confidences)[differing], kind="stable")][:_LISTED]
    right, they_right = own.predicted == own.labels, theirs.predicted == theirs.labels
    wins, losses = int(np.sum(right & ~they_right)), int(np.sum(they_right & ~right))
    verdict, p_value = judge(right, they_right)
    return Versus(
        model=other_id,
        evaluation=summarise(theirs, split.name, their_classes, split.names),
        verdict=verdict,
        p_value=p_value,
        worse_classes=_worse_classes(own.labels, right, they_right, classes),
        disagreements=len(differing),
        only_first_right=wins,
        only_other_right=losses,
        images=[
            Disagreement(
                name=name,
                label=classes[own.labels[at]],
                predicted=classes[own.predicted[at]],
                confidence=round(float(own.confidences[at]), 4),
                other_predicted=their_classes[theirs.predicted[at]],
                other_confidence=round(float(theirs.confidences[at]), 4),
            )
            for at, name in zip(surest, split.names(surest), strict=True)
        ],
    )


def judge(right: NDArray[np.bool_], they_right: NDArray[np.bool_]) -> tuple[str, float]:
    """Return the verdict on the first of two models and its p-value, given which images each gets right."""
    wins, losses = int(np.sum(right & ~they_right)), int(np.sum(they_right & ~right))
    p_value = mcnemar_p_value(wins, losses)
    return "undecided" if p_value >= _SIGNIFICANCE else "better" if wins > losses else "worse", float(f"{p_value:.3g}")


def mcnemar_p_value(wins: int, losses: int) -> float:
    """Return the chance that two equally good models differ this much, on the images that only one gets right."""
    count = wins + losses
    all_ways = math.lgamma(count + 1) - count * math.log(2)
    tail = sum(
        math.exp(all_ways - math.lgamma(k + 1) - math.lgamma(count - k + 1)) for k in range(min(wins, losses) + 1)
    )
    return min(1.0, 2 * tail)


def _worse_classes(
    labels: NDArray[np.int64], right: NDArray[np.bool_], they_right: NDArray[np.bool_], classes: Sequence[str]
) -> list[WorseClass]:
    images, ours, theirs = (
        np.bincount(some, minlength=len(classes)).tolist() for some in (labels, labels[right], labels[they_right])
    )
    worse = sorted((at for at in range(len(classes)) if ours[at] < theirs[at]), key=lambda at: ours[at] - theirs[at])
    return [
        WorseClass(
            label=classes[at], images=images[at], recall=ours[at] / images[at], other_recall=theirs[at] / images[at]
        )
        for at in worse
    ]
