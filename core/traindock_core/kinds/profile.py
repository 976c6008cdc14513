"""Define the job that measures a model's speed on OpenVINO."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ..entities.results import ProfileSummary, Result
from ..options import Internal, Option
from .deploy import DeploySpec, InferenceDeviceOption

_BATCH_SIZES = (1, 2, 4, 8)


@dataclass(frozen=True, kw_only=True)
class ProfileResult(Result):
    """This holds the best of the points that were measured."""

    kind: Internal[str] = "profile"
    profile: Annotated[ProfileSummary, "Of profile and ship. /v1/profiles/{id} has the detail."]


@dataclass(frozen=True, kw_only=True)
class ProfileSpec(DeploySpec):
    """These options choose the batch sizes and stream counts to measure."""

    handler = "traindock_jobs.handlers.profile:run"
    result_type: ClassVar[type[Result]] = ProfileResult
    makes_profile = True

    kind: str = "profile"
    inference_device: InferenceDeviceOption = "CPU"
    batch_sizes: Annotated[tuple[int, ...], Option("The batch sizes to try.", bounds=(1, 1024), max_items=12)] = (
        _BATCH_SIZES
    )
    streams: Annotated[
        tuple[int, ...] | None,
        Option(
            "The numbers of streams to try. By default, powers of two up to the cores.", bounds=(1, 256), max_items=12
        ),
    ] = None
    seconds_per_point: Annotated[float, Option("How long each setting is measured.", bounds=(0.05, 300))] = 3
    max_latency_ms: Annotated[
        float | None,
        Option("A bound on a batch's p95 latency, for choosing the best point.", bounds=(0.001, 3_600_000)),
    ] = None
