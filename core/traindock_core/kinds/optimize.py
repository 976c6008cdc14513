"""Define the job that exports a model in another precision, within a bound on lost accuracy."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ..entities.export_formats import EXPORT_FORMATS
from ..entities.results import ModelResult, Optimization, Result
from ..options import Internal, Option
from .deploy import EXPORT_PRECISIONS, DatasetOption, DeploySpec, InferenceDeviceOption


@dataclass(frozen=True, kw_only=True)
class OptimizeResult(ModelResult):
    """This holds an optimized model's scores, and how it differs from its parent."""

    kind: Internal[str] = "optimize"
    optimization: Annotated[Optimization, "Of optimize, ship and export."]


@dataclass(frozen=True, kw_only=True)
class OptimizeSpec(DeploySpec):
    """These options choose the new model's precision, and how much accuracy it may lose."""

    handler = "traindock_jobs.handlers.optimize:run"
    result_type: ClassVar[type[Result]] = OptimizeResult

    kind: str = "optimize"
    dataset: DatasetOption = None
    precision: Annotated[str, Option("The precision of the new model.", choices=EXPORT_PRECISIONS)] = "int8"
    inference_device: InferenceDeviceOption = "CPU"
    max_accuracy_drop: Annotated[
        float, Option("The most validation top-1, or mAP, that may be lost. 0.01 is one point.", bounds=(0, 0.5))
    ] = 0.01
    max_size_mb: Annotated[float | None, Option("The most that the result may weigh.", bounds=(0.01, 100_000))] = None
    calibration_images: Annotated[int, Option("Training images to calibrate int8 on.", bounds=(1, 10_000))] = 300
    max_search_seconds: Annotated[
        float, Option("The time allowed for finding an int8 model within the bound.", bounds=(1, 86_400))
    ] = 1200
    engine: Annotated[
        str,
        Option(
            "What runs the new model. onnxruntime also gives a classifier.onnx, and has no fp16.",
            choices=tuple(engine for engine, one in EXPORT_FORMATS.items() if one.is_servable),
        ),
    ] = "openvino"
