"""What the commands show differently for each task. No other module tests a task's name."""

from .anomaly import AnomalyView
from .classification import ClassificationView
from .detection import DetectionView
from .multi_label import MultiLabelView
from .view import TaskView

_VIEWS = {
    "classification": ClassificationView(),
    "multi_label": MultiLabelView(),
    "anomaly": AnomalyView(),
    "detection": DetectionView(),
}


def view_of(task: str | None) -> TaskView:
    """Return a task's view. A task of a later service gets the base view, which shows what all tasks have."""
    return _VIEWS.get(task or "") or TaskView()
