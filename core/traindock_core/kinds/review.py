"""Define the job that finds a dataset's wrong labels."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import Result
from ..entities.spec import DeviceOption, Spec
from ..options import AUTO, Internal, Option


@dataclass(frozen=True, kw_only=True)
class ReviewResult(Result):
    """This counts the labels that are likely wrong."""

    kind: Internal[str] = "review"
    likely_wrong_labels: int


@dataclass(frozen=True, kw_only=True)
class ReviewSpec(Spec):
    """These options choose the frozen network whose features a review compares the images by."""

    handler = "traindock_jobs.handlers.review:run"
    result_type = ReviewResult

    kind: str = "review"
    dataset: str
    model: Annotated[str, Option("The pretrained backbone that looks at the images.")] = "dinov2_small"
    device: DeviceOption = AUTO
    runtime: str = "torch"
    precision: str = AUTO
