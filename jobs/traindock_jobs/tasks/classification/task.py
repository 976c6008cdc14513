"""Define the task of giving an image exactly one class."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from traindock_core.entities import Advice
from traindock_core.entities.metrics import Evaluation
from traindock_core.tasks import CLASSIFICATION

from ..objective import Labels, Logits
from ..task import ProbeGroups, Task, sum_to_one
from .objective import SingleLabel

_LEAST_GAP_KEPT = 0.3  # mirrored photos keep over 0.7 of the gap between two classes, and left and right arrows none


class Classification(Task):
    """An image is of one class, and is scored by top-1."""

    traits = CLASSIFICATION
    objective: ClassVar[type[SingleLabel]] = SingleLabel
    unscored_words = "top-1 nor balanced accuracy"

    def imported(self, temperature: float | None, config: Mapping[str, Any], classes: int) -> SingleLabel:
        return SingleLabel(temperature)

    def kind_of_outputs(self, values: Logits, stated: str | None, *, ends_in_sigmoid: bool) -> str:
        return (
            "probabilities" if stated == "sigmoid" else stated or ("probabilities" if sum_to_one(values) else "logits")
        )

    def probe_groups(self, labels: Labels, fewest: int) -> ProbeGroups:
        """A group is the images of one class, and every other class is its rival."""
        classes = np.unique(labels)
        groups = np.arange(len(classes))
        rivals = (groups[:, None] + groups[1:]) % len(groups)
        return ProbeGroups(classes, labels[:, None] == classes, rivals, _LEAST_GAP_KEPT)

    def baseline_cautions(self, evaluation: Evaluation) -> Iterator[Advice]:
        largest, score = max(evaluation.classes, key=lambda one: one.images), evaluation.score
        baseline = largest.images / evaluation.images
        if score.interval and score.interval[0] <= baseline:
            beat = "clearly beat" if score.value > baseline else "beat"
            yield Advice(
                "no_better_than_largest_class",
                f"Top-1 of {score.value:.1%} does not {beat} always naming the largest class, {largest.label!r}, "
                f"which scores {baseline:.1%} on these {evaluation.images:,} images.",
            )

    def cost_of_lacking(self, evaluation: Evaluation, images: int) -> str:
        others, right = evaluation.images - images, round(evaluation.score.value * evaluation.images)
        rest = f" Of the other {others:,}, it gets {right:,} right." if others else ""
        return f"Their {images:,} images count as wrong.{rest}"
