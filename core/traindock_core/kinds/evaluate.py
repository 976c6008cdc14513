"""Define the job that measures a model's accuracy on a dataset."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import Result, SeenImages, Warnings
from ..entities.scores import ModelScores
from ..options import Internal, Option
from .deploy import DatasetOption, DeploySpec


@dataclass(frozen=True, kw_only=True)
class EvaluateResult(ModelScores, Result):
    """This holds a model's scores, and the verdict if it was compared with another."""

    kind: Internal[str] = "evaluate"
    seen_images: SeenImages = None
    verdict: Annotated[str | None, "Of a model against another: better, worse or undecided."] = None
    warnings: Warnings = ()


@dataclass(frozen=True, kw_only=True)
class EvaluateSpec(DeploySpec):
    """These options choose the images to score a model on, and a second model to compare it with."""

    handler = "traindock_jobs.handlers.evaluate:run"
    result_type = EvaluateResult

    kind: str = "evaluate"
    dataset: DatasetOption = None
    split: Annotated[
        str | None,
        Option(
            "By default test, or validation where there is no test split.",
            choices=("train", "validation", "test", "all"),
        ),
    ] = None
    against: Annotated[str | None, Option("The id of another model to compare it with.")] = None

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the dataset and of both models."""
        return {id for id in (self.dataset, self.model, self.against) if id}
