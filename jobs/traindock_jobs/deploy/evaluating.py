"""A model's accuracy on any dataset, alone or beside another model's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from traindock_core.formats import FORMAT

from ..datasets.stored import Split
from ..training.metrics import Evaluation
from ..training.scores import Scores
from .samples import match_classes

_LISTED = 200


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    name: str
    label: str
    predicted: str
    confidence: float
    other_predicted: str
    other_confidence: float


@dataclass(frozen=True, kw_only=True)
class Versus:
    model: str
    evaluation: Evaluation
    disagreements: int
    only_first_right: int
    only_other_right: int
    images: list[Disagreement]


@dataclass(frozen=True, kw_only=True)
class Report:
    format: int = FORMAT
    evaluation: Evaluation
    unmatched_classes: list[str]
    skipped_images: int
    against: Versus | None


def versus(
    split: Split,
    first: tuple[Scores, Sequence[str]],
    other: tuple[Scores, Sequence[str]],
    *,
    model: str,
    evaluation: Evaluation,
) -> Versus:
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
