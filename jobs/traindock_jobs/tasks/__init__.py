"""Each kind of label has an `Objective`, which holds its loss, its probabilities and its metrics."""

from traindock_core.entities import Model
from traindock_core.process.handlers import ServedModel

from .classification.objective import SingleLabel
from .interface import Labels, Logits, Objective, Scores
from .multi_label.objective import MultiLabel

__all__ = ["Labels", "Logits", "Objective", "Scores", "objective_for", "objective_of"]


def objective_for(labels: Labels) -> Objective:
    """Return the objective, with no calibration, that learns labels of this form."""
    return SingleLabel() if labels.ndim == 1 else MultiLabel()


def objective_of(model: Model | ServedModel) -> Objective:
    """Return a finished model's objective, with its calibration."""
    return (MultiLabel if model.thresholds else SingleLabel)(model.temperature, model.thresholds)
