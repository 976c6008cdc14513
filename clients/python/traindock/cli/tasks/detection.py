"""The view of a model that finds and counts objects."""

from collections import Counter
from collections.abc import Iterator

from ...generated.models import ClassMetrics, Evaluation
from ...predictions import Predictions
from ..box_drawing import DrawnBox
from ..output import ROWS_SHOWN, percent, print_section
from .multi_label import MultiLabelView

_NONE = "no object"


class DetectionView(MultiLabelView):
    about = "a box for each object"
    headline_figures = ("ap", "count_error")
    evaluation_figures = ("precision", "recall")
    wins = "this model has fewer false and missed boxes on {:,}, and the other on {:,}"
    tells_unknown = False
    tally = "get a box of their folder's class."

    def print_scores(self, evaluation: Evaluation) -> None:
        header = ("CLASS", f"{evaluation.split.upper()} BOXES", "THRESHOLD", "PRECISION", "RECALL", "AP50", "AP")
        rows = ((one.label, one.boxes, *_score_cells(one)) for one in evaluation.classes if one.boxes)
        print_section((*header, "COUNT ERROR", "BIAS"), rows)
        super(MultiLabelView, self).print_scores(evaluation)

    def print_mistakes(self, evaluation: Evaluation) -> None:
        rows = ((one.name, one.label or _NONE, one.predicted or _NONE) for one in evaluation.mistakes[:ROWS_SHOWN])
        print_section(("MOST FALSE AND MISSED BOXES", "LABELLED", "FOUND"), rows)

    def prediction_cells(self, predictions: Predictions) -> dict[str, str]:
        return {"OBJECTS": self.caption(predictions)}

    def caption(self, predictions: Predictions) -> str:
        counts = Counter(one.label for one in predictions.boxes or ())
        return ", ".join(f"{count} {label}" for label, count in counts.most_common()) or _NONE

    def boxes(self, predictions: Predictions) -> list[DrawnBox]:
        classes, found = list(predictions.counts or ()), predictions.boxes or ()
        return [(f"{one.label} {one.probability:.0%}", one.box, classes.index(one.label)) for one in found]

    def csv_rows(self, predictions: Predictions) -> Iterator[dict[str, str]]:
        """Yield a row for each box, or one for a picture with none."""
        columns = "label", "probability", "left", "top", "right", "bottom", "count"
        counts = Counter(one.label for one in predictions.boxes or ())
        for one in predictions.boxes or ():
            cells = one.label, f"{one.probability:.4f}", *(f"{edge:.5f}" for edge in one.box), str(counts[one.label])
            yield dict(zip(columns, cells, strict=True))
        if not predictions.boxes:
            yield dict.fromkeys(columns, "") | {"count": "0"}


def _score_cells(one: ClassMetrics) -> tuple[str, ...]:
    threshold = "-" if one.threshold is None else f"{one.threshold:.2f}"
    precisions = f"{one.average_precision:.3f}", f"{one.ap:.3f}"
    errors = f"{one.count_error:.2f}", f"{one.count_bias:+.2f}"
    return threshold, percent(one.precision), percent(one.recall), *precisions, *errors
