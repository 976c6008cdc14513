"""Define the job that moves a model's line between good parts and the rest."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.lines import FalseAlarmRate, MissCost
from ..entities.results import ModelResult
from ..options import Internal, Option
from .deploy import DeploySpec


@dataclass(frozen=True, kw_only=True)
class LineResult(ModelResult):
    """This names the new model, and holds its line."""

    kind: Internal[str] = "line"


@dataclass(frozen=True, kw_only=True)
class LineSpec(DeploySpec):
    """Exactly one of these options says where the line goes. The job reads no image."""

    handler = "traindock_jobs.handlers.line:run"
    result_type = LineResult

    kind: str = "line"
    threshold: Annotated[float | None, Option("Flag the images whose score is above this.", bounds=(-1000, 1000))] = (
        None
    )
    false_alarm_rate: FalseAlarmRate = None
    miss_cost: MissCost = None
