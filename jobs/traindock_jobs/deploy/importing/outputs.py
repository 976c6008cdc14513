"""Work out what an imported model's outputs are, and whether it gives an image one label or several."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from traindock_core.errors import Invalid
from traindock_core.kinds import ImportSpec

from ...tasks import Logits, Objective
from ...tasks.classification.objective import SingleLabel
from ...tasks.multi_label.objective import DEFAULT_THRESHOLD, MultiLabel


def import_objective(
    spec: ImportSpec,
    config: Mapping[str, Any],
    classes: int,
    *,
    ends_in_sigmoid: bool,
    dataset_has_several: bool | None,
) -> Objective:
    """Return the model's objective, with the calibration in its config. `dataset_has_several` is None with no dataset.

    A last sigmoid means several labels only where the request says nothing else.
    """
    by_graph = ends_in_sigmoid and not spec.outputs and dataset_has_several is None
    is_implied = spec.outputs == "sigmoid" or config.get("multi_label") is True or dataset_has_several or by_graph
    temperature = config.get("temperature")
    temperature = temperature if isinstance(temperature, float) and 0 < temperature < 100 else None
    if not (is_implied if spec.multi_label is None else spec.multi_label):
        return SingleLabel(temperature)
    thresholds = config.get("thresholds", [DEFAULT_THRESHOLD] * classes)
    if (
        not isinstance(thresholds, list)
        or [isinstance(one, float) and 0 < one < 1 for one in thresholds] != [True] * classes
    ):
        message = f"The thresholds in config.json must be a list of {classes} numbers, each between 0 and 1."
        raise Invalid("bad_model_description", message)
    return MultiLabel(temperature, tuple(thresholds))


def kind_of_outputs(values: Logits, stated: str | None, objective: Objective, *, ends_in_sigmoid: bool) -> str:
    """Return logits, probabilities or sigmoid, given the model's values for some images. Refuse what cannot be so."""
    are_shares = bool(((values >= 0) & (values <= 1.001)).all())
    sum_to_one = are_shares and np.allclose(values.sum(1), 1, atol=0.01)
    if stated in ("probabilities", "sigmoid") and not are_shares:
        raise _refusal(f"They run from {values.min():.3g} to {values.max():.3g}, and so are not probabilities.")
    if not objective.thresholds:
        return "probabilities" if stated == "sigmoid" else stated or ("probabilities" if sum_to_one else "logits")
    if stated:
        return "logits" if stated == "logits" else "sigmoid"
    if ends_in_sigmoid or not are_shares:
        return "sigmoid" if ends_in_sigmoid else "logits"
    if sum_to_one:
        raise _refusal("They sum to 1, as a softmax's do, and so cannot give an image several labels.")
    raise _refusal("They lie between 0 and 1, but the model does not end in a sigmoid. Give sigmoid or logits.")


def _refusal(words: str) -> Invalid:
    return Invalid("bad_model_description", f"outputs: {words}", field="outputs")
