"""Define the job that times a fixed workload on one worker, as one row of a comparison."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import Measurement, Result
from ..entities.scores import Scored
from ..options import AUTO, Internal, Option
from .train import STRATEGIES, TrainSpec


@dataclass(frozen=True, kw_only=True)
class ComparisonResult(Scored, Result):
    """This holds one row's times, and its score if it has held-out images."""

    kind: Internal[str] = "comparison"
    measurement: Internal[Measurement]


@dataclass(frozen=True, kw_only=True)
class ComparisonSpec(TrainSpec):
    """These are one row's options. The rows of a comparison differ only in device, runtime and precision."""

    handler = "traindock_jobs.handlers.compare:run"
    result_type = ComparisonResult
    resumable = False  # with smaller batches, this row would not do the same work as the others

    kind: str = "comparison"
    model: Annotated[str, Option("A backbone's name, or a model's id.")] = "resnet50"
    preset: Annotated[
        str, Option("With plain, each step is one of the plain recipe.", choices=("balanced", "plain"))
    ] = "balanced"
    strategy: Annotated[str, Option("What trains. By default, every layer.", choices=STRATEGIES)] = AUTO
    epochs: Annotated[int | None, Option("Passes over the training split, in place of steps.", bounds=(1, 1000))] = None
    comparison: str = ""
    steps: Annotated[
        int | None, Option("The steps to time. By default 30, or 1,500 from scratch.", bounds=(1, 1_000_000))
    ] = None
    evaluation_images: Annotated[
        int, Option("The most held-out images to measure accuracy on.", bounds=(1, 1_000_000))
    ] = 1000

    @property
    def owner(self) -> str:
        """Return the id of the comparison that this row belongs to."""
        return self.comparison
