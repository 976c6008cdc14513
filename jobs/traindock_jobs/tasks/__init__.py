"""Register the tasks. Each is a folder here, and has its traits in `traindock_core.tasks`.

`TaskTraits` is all that the API knows of a task. `Task` has its paired test, its warnings and the steps that it leaves
out. `Objective` has its arithmetic: targets, loss, probabilities and calibration. What needs a device, the cache or a
plan lies in the layer for that, as `training/detection.py` and `training/inspection.py` do.
"""

from typing import Protocol

from traindock_core.entities import Model
from traindock_core.process.handlers import ServedModel

from .anomaly.task import Anomaly
from .classification.task import Classification
from .detection.task import Detection
from .multi_label.task import MultiLabelClassification
from .objective import ImageScores, Labels, Logits, Objective
from .task import Task

__all__ = ["TASKS", "ImageScores", "Labels", "Logits", "Objective", "Task", "objective_for", "objective_of", "task_of"]

TASKS: dict[str, Task] = {
    task.traits.name: task for task in (Classification(), MultiLabelClassification(), Anomaly(), Detection())
}


class _StatesTask(Protocol):
    @property
    def task(self) -> str: ...


def task_of(stated: _StatesTask) -> Task:
    """Return the task that a split, a manifest, an evaluation or a model states."""
    return TASKS[stated.task]


def objective_for(stated: _StatesTask) -> Objective:
    """Return a task's objective, with no calibration."""
    return task_of(stated).objective()


def objective_of(model: Model | ServedModel) -> Objective:
    """Return a finished model's objective, with its calibration."""
    return task_of(model).objective(model.temperature, model.thresholds)
