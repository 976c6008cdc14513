"""Define the job that moves an endpoint to a model."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.endpoints import Evidence
from ..entities.results import Result, SeenImages, Warnings
from ..entities.scores import ModelScores
from ..options import Internal, Option
from .deploy import DeploySpec


@dataclass(frozen=True, kw_only=True)
class PromoteResult(ModelScores, Result):
    """This says whether the endpoint moved, and why."""

    kind: Internal[str] = "promote"
    promoted: Annotated[bool, "Of promote: whether the endpoint moved."]
    evidence: Annotated[Evidence | None, "Of promote: how the model did against the live one."] = None
    verdict: str | None = None
    seen_images: SeenImages = None
    warnings: Warnings = ()
    live_model: Internal[str | None] = None  # that the model was judged against


@dataclass(frozen=True, kw_only=True)
class PromoteSpec(DeploySpec):
    """These options say what a model must show before it takes the place of an endpoint's live one."""

    handler = "traindock_jobs.handlers.promote:run"
    result_type = PromoteResult

    kind: str = "promote"
    endpoint: str
    model: Annotated[str, Option("The id of the model to move to.")]
    if_better: Annotated[bool, Option("Move only if it beats the live model in a paired test.")] = False
    dataset: Annotated[
        str | None,
        Option("The dataset to compare them on. By default, the new model's, or the live model's later version of it."),
    ] = None
    split: Annotated[
        str,
        Option(
            "The split to compare on, less the images that either trained on.", choices=("all", "validation", "test")
        ),
    ] = "all"
    allow_missing_classes: Annotated[bool, Option("Take a model that lacks some of the live model's classes.")] = False
    expected_model: Annotated[
        str | None, Option("The id of the model that must be live. If another is, the endpoint does not move.")
    ] = None
    endpoint_id: str | None = None  # no other endpoint of that name may move
    creates_endpoint: bool = False  # if there is none of that name, and no `endpoint_id`
    chooses_dataset: bool = False  # none was given, so it may change with the live model
