"""Define the job that optimizes and profiles a model in each precision, and bundles the best."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.results import WeighedPrecision
from ..options import AUTO, Internal, Option
from .deploy import EXPORT_PRECISIONS, DatasetOption
from .optimize import OptimizeResult, OptimizeSpec
from .profile import ProfileResult, ProfileSpec


@dataclass(frozen=True, kw_only=True)
class ShipResult(OptimizeResult, ProfileResult):
    """This holds the results of the precision that was chosen, and the verdict on each."""

    kind: Internal[str] = "ship"
    candidates: Annotated[tuple[WeighedPrecision, ...], "The precisions that ship weighed."]


@dataclass(frozen=True, kw_only=True)
class ShipSpec(OptimizeSpec, ProfileSpec):
    """A `ship` job takes the options of `optimize` and `profile`, and a list of precisions to choose among."""

    handler = "traindock_jobs.handlers.ship:run"
    result_type = ShipResult

    kind: str = "ship"
    dataset: DatasetOption = None
    precision: str = AUTO
    engine: str = "openvino"
    precisions: Annotated[
        tuple[str, ...], Option("The precisions to choose among.", choices=EXPORT_PRECISIONS, max_items=3)
    ] = EXPORT_PRECISIONS
