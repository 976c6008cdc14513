"""Compare two models' predictions on the same images."""

from collections.abc import Sequence

import numpy as np

from traindock_core.class_names import match_classes
from traindock_core.entities.metrics import Disagreement, Evaluation, PairedComparison, WorseClass

from ..datasets.stored import Split
from ..tasks import ImageScores, objective_for, task_of

_LISTED = 200


def compare_predictions(
    split: Split, first: tuple[ImageScores, Evaluation], other: tuple[ImageScores, Evaluation], other_id: str
) -> PairedComparison:
    """Return a verdict on the first model, and where the two disagree. Each comes as its scores and their summary."""
    (own, summary), (theirs, their_summary) = first, other
    task, objective = task_of(summary), objective_for(summary)
    classes, their_classes = ([one.label for one in some.classes] for some in (summary, their_summary))
    positions = match_classes(their_classes, classes)
    differing = np.flatnonzero(
        own.differs_from(objective.renumbered(theirs.predicted, np.array(positions), len(classes)))
    )
    surest = differing[np.argsort(-(own.confidences + theirs.confidences)[differing], kind="stable")][:_LISTED]
    errors, their_errors = own.errors(), theirs.errors()
    verdict, p_value = task.judge(errors, their_errors, own.value - theirs.value)
    return PairedComparison(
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
