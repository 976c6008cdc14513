"""Define the options that all jobs on finished models share."""

from dataclasses import dataclass
from typing import Annotated

from ..entities.export_formats import EXPORT_FORMATS
from ..entities.models import Model
from ..entities.spec import DeviceOption, Spec
from ..options import AUTO, Option

EXPORT_PRECISIONS = ("fp32", "fp16", "int8")

DatasetOption = Annotated[str | None, Option("A dataset's id. By default, the model's own.")]
InferenceDeviceOption = Annotated[
    str,
    Option(
        "OpenVINO's name for the worker's device that runs the model: CPU, GPU, GPU.1 or NPU.",
        pattern=(
            r"^(CPU|(GPU|NPU)(\.[0-9]{1,2})?)$",
            "is not one of OpenVINO's devices. Allowed: CPU, GPU, GPU.1 or NPU.",
        ),
    ),
]


@dataclass(frozen=True, kw_only=True)
class DeploySpec(Spec):
    """This is the base spec of the jobs that work on a finished model.

    `device` chooses the worker, and `inference_device` chooses one of OpenVINO's devices on that worker.
    """

    uses_accelerator = False

    model: str
    dataset: str | None = None
    device: DeviceOption = AUTO
    runtime: str = "openvino"
    precision: str = AUTO
    inference_device: str = "CPU"

    @property
    def requirements(self) -> dict[str, str]:
        """Return what a worker must offer. These jobs need an inference device, and no precision."""
        return {"device": self.device, "runtime": self.runtime, "inference_device": self.inference_device}


def runtime_for(*models: Model) -> str:
    """Return the runtime that a worker must have to run these models."""
    runtimes = (EXPORT_FORMATS[model.engine].runtime for model in models)
    return next((runtime for runtime in runtimes if runtime != "torch"), "torch")  # the others come on top of torch
