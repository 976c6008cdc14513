"""The view of a model that gives each image one label."""

from ...generated.models import Evaluation, Versus
from ..output import ROWS_SHOWN, percent, print_section
from .view import TaskView


class ClassificationView(TaskView):
    about = "one label for each image"
    headline_figures = ("top5",)
    evaluation_figures = ("balanced_accuracy",)
    wins = "only this model is right on {:,}, and only the other on {:,}"

    def print_scores(self, evaluation: Evaluation) -> None:
        rows = ((c.label, c.images, percent(c.precision), percent(c.recall)) for c in evaluation.classes if c.images)
        print_section(("CLASS", f"{evaluation.split.upper()} IMAGES", "PRECISION", "RECALL"), rows)
        super().print_scores(evaluation)

    def print_mistakes(self, evaluation: Evaluation) -> None:
        rows = ((m.name, m.label, m.predicted, percent(m.confidence)) for m in evaluation.mistakes[:ROWS_SHOWN])
        print_section(("MOST CONFIDENT MISTAKES", "LABEL", "PREDICTED", "CONFIDENCE"), rows)

    def print_worse_classes(self, other: Versus) -> None:
        rows = ((c.label, c.images, percent(c.recall), percent(c.other_recall)) for c in other.worse_classes or ())
        print_section(("CLASSES THAT GOT WORSE", "IMAGES", "RECALL", "THE OTHER'S"), rows)
