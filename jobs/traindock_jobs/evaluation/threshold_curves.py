"""Count each class's hits and false alarms at every threshold, so that precision and recall can be given at any."""

from collections.abc import Sequence

import numpy as np

from traindock_core.entities.metrics import ThresholdCurve

from ..tasks import Labels, Logits, Objective
from ..tasks.average_precision import average_precisions

_MOST_CLASSES = 1000
_THRESHOLDS = np.arange(101) / 100


def threshold_curves(
    objective: Objective, logits: Logits, labels: Labels, classes: Sequence[str]
) -> list[ThresholdCurve]:
    """Return a curve for each class, or none if they are too many to keep."""
    if len(classes) > _MOST_CLASSES:
        return []
    chances, truth = objective.probabilities(logits), objective.indicators(labels, len(classes))
    (precisions,) = average_precisions(chances, truth)

    def reaching(values: Logits) -> list[int]:
        return list((len(values) - np.searchsorted(np.sort(values), _THRESHOLDS)).tolist())

    return [
        ThresholdCurve(
            label=name,
            true_positives=reaching(chances[truth[:, at], at]),
            false_positives=reaching(chances[~truth[:, at], at]),
            average_precision=float(precisions[at]) if truth[:, at].any() else None,
        )
        for at, name in enumerate(classes)
    ]
