"""Compare two models' predictions on the same images."""

import math
from collections.abc import Sequence

import numpy as np

from traindock_core.entities.metrics import Disagreement, Evaluation, Versus, WorseClass

from ..datasets.stored import Split
from ..tasks import Scores, objective_for
from ..tasks.interface import Counts
from .classes import match_classes

_LISTED = 200
_SIGNIFICANCE = 0.05


def compare_predictions(
    split: Split, first: tuple[Scores, Evaluation], other: tuple[Scores, Evaluation], other_id: str
) -> Versus:
    """Return a verdict on the first model, and where the two disagree. Each comes as its scores and their summary."""
    (own, summary), (theirs, their_summary), objective = first, other, objective_for(split.labels)
    classes, their_classes = ([one.label for one in some.classes] for some in (summary, their_summary))
    positions = match_classes(their_classes, classes)
    differing = np.flatnonzero(
        own.differs_from(objective.renumbered(theirs.predicted, np.array(positions), len(classes)))
    )
    surest = differing[np.argsort(-(own.confidences + theirs.confidences)[differing], kind="stable")][:_LISTED]
    errors, their_errors = own.errors(), theirs.errors()
    verdict, p_value = judge(errors, their_errors, own.value - theirs.value)
    return Versus(
        model=other_id,
        evaluation=their_summary,
        verdict=verdict,
        p_value=p_value,
        worse_classes=_worse_classes(summary, their_summary, positions),
        disagreements=len(differing),
        only_first_right=int(np.sum(errors < their_errors)),
        only_other_right=int(np.sum(errors > their_errors)),
        images=[
            Disagreement(
                name=name,
                label=objective.describe(own.labels[at], classes),
                predicted=objective.describe(own.predicted[at], classes),
                confidence=round(float(own.confidences[at]), 4),
                other_predicted=objective.describe(theirs.predicted[at], their_classes),
                other_confidence=round(float(theirs.confidences[at]), 4),
            )
            for at, name in zip(surest, split.names(surest), strict=True)
        ],
    )


def judge(errors: Counts, their_errors: Counts, lead: float = 0) -> tuple[str, float]:
    """Return the verdict on the first of two models and its p-value, given each one's wrong answers for each image.

    `lead` is that of the first in the main metric. If it points the other way, as mAP can, nothing is decided.
    """
    wins, losses = int(np.sum(errors < their_errors)), int(np.sum(errors > their_errors))
    p_value = mcnemar_p_value(wins, losses)
    is_decided = p_value < _SIGNIFICANCE and lead * (wins - losses) >= 0
    return ("better" if wins > losses else "worse") if is_decided else "undecided", float(f"{p_value:.3g}")


def mcnemar_p_value(wins: int, losses: int) -> float:
    """Return the chance that two equally good models differ this much, on the images that only one gets right."""
    count = wins + losses
    all_ways = math.lgamma(count + 1) - count * math.log(2)
    tail = sum(
        math.exp(all_ways - math.lgamma(k + 1) - math.lgamma(count - k + 1)) for k in range(min(wins, losses) + 1)
    )
    return min(1.0, 2 * tail)


def _worse_classes(first: Evaluation, other: Evaluation, positions: Sequence[int]) -> list[WorseClass]:
    """`positions` has the place of each of the other's classes among the first's."""
    found = []
    for at, theirs in sorted(zip(positions, other.classes, strict=True), key=lambda pair: pair[0]):
        if at >= 0 and (own := first.classes[at]).recall is not None and theirs.recall is not None:
            lost = theirs.recall - own.recall if theirs.f1 is None or own.f1 is None else theirs.f1 - own.f1
            scores = {"recall": own.recall, "other_recall": theirs.recall}
            entry = WorseClass(label=own.label, images=own.images, **scores, f1=own.f1, other_f1=theirs.f1)
            found += [(round(lost * own.images, 6), entry)] * (lost > 0)
    return [entry for _, entry in sorted(found, key=lambda pair: -pair[0])]
