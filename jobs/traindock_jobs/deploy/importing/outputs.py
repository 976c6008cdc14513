"""Work out what an imported model's outputs are, and whether it gives an image one label or several."""

from collections.abc import Mapping
from typing import Any

from traindock_core.kinds import ImportSpec
from traindock_core.tasks import labelling_task

from ...tasks import TASKS, Logits, Objective
from ...tasks.task import are_shares, wrong_outputs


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
    return TASKS[labelling_task(bool(is_implied) if spec.multi_label is None else spec.multi_label)].imported(
        temperature, config, classes
    )


def kind_of_outputs(values: Logits, stated: str | None, objective: Objective, *, ends_in_sigmoid: bool) -> str:
    """Return logits, probabilities or sigmoid, given the model's values for some images. Refuse what cannot be so."""
    if stated in ("probabilities", "sigmoid") and not are_shares(values):
        raise wrong_outputs(f"They run from {values.min():.3g} to {values.max():.3g}, and so are not probabilities.")
    return TASKS[objective.traits.name].kind_of_outputs(values, stated, ends_in_sigmoid=ends_in_sigmoid)
