"""Compare two models' predictions on the same images."""

from collections.abc import Sequence

import numpy as np

from traindock_core.entities.metrics import Disagreement, Evaluation, Versus

from ..datasets.stored import Split
from ..objectives.single_label import Scores
from .samples import match_classes

_LISTED = 200


def compare_predictions(
    split: Split,
    first: tuple[Scores, Sequence[str]],
    other: tuple[Scores, Sequence[str]],
    *,
    model: str,
    evaluation: Evaluation,
) -> Versus:
    """Return where two models disagree, most confident first. Each is given as its scores and its class names.

    `model` and `evaluation` are the other model's id and evaluation.
    """
    (own, classes), (theirs, their_classes) = first, other
    differing = np.flatnonzero(np.array(match_classes(their_classes, classes))[theirs.predicted] != own.predicted)
    surest = differing[np.argsort(-(own.confidences + theirs.confidences)[differing], kind="stable")][:_LISTED]
    right, they_right = own.predicted == own.labels, theirs.predicted == theirs.labels
    return Versus(
        model=model,
        evaluation=evaluation,
        disagreements=len(differing),
        only_first_right=int(np.sum(right & ~they_right)),
        only_other_right=int(np.sum(they_right & ~right)),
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
