"""The base of the tasks' views."""

from collections.abc import Iterator, Sequence

from ...generated.models import Evaluation, JobResult, Model, Versus
from ...predictions import Predictions
from ...scores import describe_figures, describe_score
from ..box_drawing import DrawnBox
from ..output import out


class TaskView:
    """Shows what every task has. A task's own view overrides what differs."""

    about = "unknown to this client"
    headline_figures: tuple[str, ...] = ()  # shown with every score
    evaluation_figures: tuple[str, ...] = ()
    # The ends of sentences about two models, and about pictures in class folders.
    wins = "this model does better on {:,}, and the other on {:,}"
    tally = "are right."
    # Such a task's dataset has a normal class. Its model's heat map is part of the answer.
    finds_faults = False
    tells_unknown = True

    def describe_scores(self, scored: JobResult | Model | Evaluation, *more: str) -> str | None:
        """Return the score with the task's headline figures, and with any `more` of its figures."""
        if not scored.score:
            return None
        figures = describe_figures(scored.figures or {}, *self.headline_figures, *more)
        return ", ".join([describe_score(scored.score), *figures])

    def print_scores(self, evaluation: Evaluation) -> None:
        """Print the overall scores. A task may first print those of each class."""
        out.print(f"Score: {self.describe_scores(evaluation, *self.evaluation_figures)}.")

    def print_mistakes(self, evaluation: Evaluation) -> None:
        """Print the worst mistakes."""

    def print_worse_classes(self, other: Versus) -> None:
        """Print the classes on which the other model does better."""

    def folder_classes(self, model: Model) -> list[str]:
        """Return the names that make a folder a class's."""
        return model.classes

    def right_answer(self, model: Model, label: str) -> str:
        """Return what a model should say of a picture in a class's folder."""
        return label

    def describe_errors(self, labels: Sequence[str], mistaken: Sequence[str]) -> Iterator[str]:
        """Yield any more to say of a tally, given the right answers of all its pictures and of the mistaken ones."""
        return iter(())

    def answer(self, predictions: Predictions) -> list[str]:
        """Return the labels that a model gives a picture, likeliest first."""
        return [one.label for one in predictions[:1]]

    def prediction_cells(self, predictions: Predictions) -> dict[str, str]:
        """Return a picture's cells in the table of predictions, by their headers."""
        return {"PREDICTIONS": "  ".join(f"{one.label} {one.probability:.1%}" for one in predictions)}

    def caption(self, predictions: Predictions) -> str:
        """Return the answer as it stands under a picture."""
        chances = {one.label: one.probability for one in predictions}
        return ", ".join(f"{chances[label]:.0%} {label}" for label in self.answer(predictions)) or "no label"

    def boxes(self, predictions: Predictions) -> list[DrawnBox]:
        """Return what to outline on the picture."""
        return []

    def csv_rows(self, predictions: Predictions) -> Iterator[dict[str, str]]:
        """Yield a picture's rows in the table of a label job, without its file."""
        chances = {one.label: one.probability for one in predictions}
        score = {} if predictions.anomaly_score is None else {"anomaly_score": str(round(predictions.anomaly_score, 4))}
        yield {
            "label": self.label_cell(predictions),
            "probability": ";".join(str(round(chances[label], 4)) for label in self.answer(predictions)),
            "unknown": "" if predictions.unknown is None else str(predictions.unknown).lower(),
            **score,
        }

    def label_cell(self, predictions: Predictions) -> str:
        """Return the answer as the service writes it in a CSV file."""
        return ";".join(self.answer(predictions))
