"""Define the job that turns a model into a file that a phone or a small board loads."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.export_formats import EXPORT_FORMATS
from ..entities.intervals import derive
from ..entities.results import Optimization, Result, Warnings
from ..entities.scores import ModelScores
from ..options import AUTO, Internal, Option
from .deploy import EXPORT_PRECISIONS
from .optimize import OptimizeSpec


@dataclass(frozen=True, kw_only=True)
class ExportedFile:
    """This describes an export job's one artifact."""

    name: str
    format: str
    precision: str
    size: Annotated[int, "In bytes."]


@dataclass(frozen=True, kw_only=True)
class ExportResult(ModelScores, Result):
    """This holds the file's scores in its own runtime, unless no worker can run it."""

    kind: Internal[str] = "export"
    file: Annotated[ExportedFile, "Of export."]
    optimization: Annotated[Optimization | None, "Of optimize, ship and export."] = None
    warnings: Warnings = ()


@dataclass(frozen=True, kw_only=True)
class ExportSpec(OptimizeSpec):
    """An export is held to the same bounds as an optimization, and makes a file where that makes a model."""

    handler = "traindock_jobs.handlers.export:run"
    result_type = ExportResult

    kind: str = "export"
    format: Annotated[
        str,
        Option(
            "litert for Android and small boards, or coreml for Apple's devices.",
            choices=tuple(one.name for one in EXPORT_FORMATS.values() if not one.is_servable),
        ),
    ]
    precision: Annotated[
        str,
        Option(
            "auto takes the smallest within the accuracy bound. coreml has no int8.", choices=(AUTO, *EXPORT_PRECISIONS)
        ),
    ] = AUTO
    runtime: str = "torch"
    max_search_seconds: float = OptimizeSpec.max_search_seconds  # no option, as nothing is searched for
    engine: str = ""
    inference_device: str = "CPU"
    float_pixels: str | None = None  # rgb or bgr, for a LiteRT file that takes floats where it would take bytes

    def __post_init__(self) -> None:
        derive(self, engine=self.format)

    @property
    def requirements(self) -> dict[str, str]:
        """Return what a worker must offer. It needs no OpenVINO."""
        return {"device": self.device, "runtime": self.runtime}
