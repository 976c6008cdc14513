"""Define the task of giving an image any number of labels."""

import statistics
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from traindock_core.entities import Advice
from traindock_core.entities.metrics import Evaluation
from traindock_core.errors import Invalid
from traindock_core.tasks import MULTI_LABEL

from ..objective import Labels, Logits
from ..task import ProbeGroups, Task, are_shares, sum_to_one, wrong_outputs
from .objective import DEFAULT_THRESHOLD, MultiLabel

# A mirrored left arrow still keeps half its gap to the images without one, as most have no arrow at all.
_LEAST_GAP_KEPT = 0.7


class MultiLabelClassification(Task):
    """An image has any number of labels, and is scored by mAP."""

    traits, objective = MULTI_LABEL, MultiLabel
    unscored_words = "mAP nor macro F1"

    def imported(self, temperature: float | None, config: Mapping[str, Any], classes: int) -> MultiLabel:
        thresholds = config.get("thresholds", [DEFAULT_THRESHOLD] * classes)
        if (
            not isinstance(thresholds, list)
            or [isinstance(one, float) and 0 < one < 1 for one in thresholds] != [True] * classes
        ):
            message = f"The thresholds in config.json must be a list of {classes} numbers, each between 0 and 1."
            raise Invalid("bad_model_description", message)
        return MultiLabel(temperature, tuple(thresholds))

    def kind_of_outputs(self, values: Logits, stated: str | None, *, ends_in_sigmoid: bool) -> str:
        if stated:
            return "logits" if stated == "logits" else "sigmoid"
        if ends_in_sigmoid or not are_shares(values):
            return "sigmoid" if ends_in_sigmoid else "logits"
        if sum_to_one(values):
            raise wrong_outputs("They sum to 1, as a softmax's do, and so cannot give an image several labels.")
        raise wrong_outputs(
            "They lie between 0 and 1, but the model does not end in a sigmoid. Give sigmoid or logits."
        )

    def probe_groups(self, labels: Labels, fewest: int) -> ProbeGroups:
        """The images with a label are one group, and those without it are its rival."""
        common = np.flatnonzero((labels == 1).sum(0) >= fewest)
        members = np.concatenate([labels[:, common] == 1, labels[:, common] == 0], 1)
        rivals = np.roll(np.arange(2 * len(common)), len(common))[:, None]
        return ProbeGroups(np.tile(common, 2), members, rivals, _LEAST_GAP_KEPT)

    def baseline_cautions(self, evaluation: Evaluation) -> Iterator[Advice]:
        score, counts = evaluation.score, [one.images for one in evaluation.classes if one.images]
        chance = statistics.fmean(counts or [0]) / evaluation.images
        if score.interval and score.interval[0] <= chance:
            yield Advice(
                "no_better_than_chance",
                f"An mAP of {score.value:.3f} does not clearly beat giving every image the same "
                f"answer, which scores {chance:.3f} on these {evaluation.images:,} images.",
            )

    def cost_of_lacking(self, evaluation: Evaluation, images: int) -> str:
        return "It misses those labels on every image, which lowers mAP and F1."

    def calibration_cautions(self, evaluation: Evaluation) -> Iterator[Advice]:
        if evaluation.split == "validation":
            message = "The thresholds were fitted on these same images, which flatters F1 but not mAP."
            yield Advice("thresholds_fitted_here", f"{message} For a fair F1, give the dataset a test split.")
