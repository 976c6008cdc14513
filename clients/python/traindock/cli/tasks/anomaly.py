"""The view of a model that tells good parts from all others."""

from collections.abc import Iterator, Sequence

from ...generated.models import Evaluation, Model, Versus
from ...predictions import Predictions
from ..box_drawing import DrawnBox
from ..output import ROWS_SHOWN, percent, print_section
from .view import TaskView

_ANOMALOUS, _GOOD = "anomalous", "good"


class AnomalyView(TaskView):
    """It shows scores and no probabilities, as those only order the photos."""

    about = "a verdict of good or anomalous, learned from good parts"
    headline_figures = ("pixel_auroc",)
    evaluation_figures = ("caught", "false_alarm_rate")
    wins = "only this model is right on {:,}, and only the other on {:,}"
    tally = "get the right verdict."
    finds_faults, tells_unknown = True, False

    def print_mistakes(self, evaluation: Evaluation) -> None:
        for header, label in (("WORST MISSES", _ANOMALOUS), ("WORST FALSE ALARMS", _GOOD)):
            print_section((header,), [(one.name,) for one in evaluation.mistakes if one.label == label][:ROWS_SHOWN])

    def print_worse_classes(self, other: Versus) -> None:
        rows = ((c.label, c.images, percent(c.recall), percent(c.other_recall)) for c in other.worse_classes or ())
        print_section(("VERDICTS THAT GOT WORSE", "IMAGES", "RIGHT", "THE OTHER'S"), rows)

    def folder_classes(self, model: Model) -> list[str]:
        return [*model.classes, *_good_classes(model)]

    def right_answer(self, model: Model, label: str) -> str:
        return _GOOD if label in _good_classes(model) else _ANOMALOUS

    def describe_errors(self, labels: Sequence[str], mistaken: Sequence[str]) -> Iterator[str]:
        for name, label, kind in (("Misses", _ANOMALOUS, "faulty"), ("False alarms", _GOOD, "good")):
            if label in labels:
                yield f"{name}: {mistaken.count(label):,} of {labels.count(label):,} {kind} pictures."

    def prediction_cells(self, predictions: Predictions) -> dict[str, str]:
        boxes = [one.box for one in predictions.regions or ()]
        worst = "x {0:.2f} to {2:.2f}, y {1:.2f} to {3:.2f}".format(*boxes[0]) if boxes else ""
        return {
            "VERDICT": predictions[0].label,
            "SCORE": f"{predictions.anomaly_score:.3f}",
            "WORST REGION": worst + f" ({len(boxes)} in all)" * (len(boxes) > 1),
        }

    def caption(self, predictions: Predictions) -> str:
        return f"{predictions[0].label} {predictions.anomaly_score:.3f}"

    def boxes(self, predictions: Predictions) -> list[DrawnBox]:
        return [("", one.box, 0) for one in predictions.regions or ()]


def _good_classes(model: Model) -> list[str]:
    return [_GOOD, model.line.normal_class] if model.line else [_GOOD]
