"""Define the job that finds a dataset's wrong labels."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.spec import DeviceOption, Spec
from ..options import AUTO, Option


@dataclass(frozen=True, kw_only=True)
class ReviewSpec(Spec):
    """These options choose the frozen network whose features a review compares the images by."""

    handler = "traindock_jobs.handlers.review:run"

    kind: str = "review"
    dataset: str
    model: Annotated[str, Option("The pretrained backbone that looks at the images.")] = "dinov2_small"
    device: DeviceOption = AUTO
    runtime: str = "torch"
    precision: str = AUTO
