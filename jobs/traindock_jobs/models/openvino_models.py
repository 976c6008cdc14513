"""Reading and compiling models with OpenVINO."""

from pathlib import Path
from typing import Any

import numpy as np

from traindock_core.entities import IR
from traindock_core.errors import Invalid

from .runners import Runner, in_fixed_batches

try:
    import openvino as ov
except ImportError:
    raise Invalid(
        "openvino_missing", 'This needs OpenVINO, which is not installed here: `pip install ".[deploy]"`.'
    ) from None

CORE = ov.Core()


def inference_devices() -> dict[str, str]:
    return {name: str(CORE.get_property(name, "FULL_DEVICE_NAME")).strip() for name in CORE.available_devices}


def read_model(path: Path) -> Any:
    return CORE.read_model(path)


def save_model(model: Any, folder: Path, *, half: bool) -> None:
    ov.save_model(model, folder / IR[0], compress_to_fp16=half)  # which is otherwise the default


def tensor_of(content: bytes) -> Any:
    return ov.Tensor(np.frombuffer(content, np.uint8).copy())


def with_input_shape(model: Any, shape: tuple[int, ...]) -> Any:
    """A copy that takes just this shape, which runs faster and is all that an NPU accepts."""
    copy = model.clone()
    copy.reshape(list(shape))
    return copy


def settings_for(precision: str, device: str, threads: int | None) -> dict[str, Any]:
    """Left to itself, OpenVINO runs an fp32 model in bf16 on a CPU that has it, and in fp16 on a GPU."""
    if device.startswith("NPU"):  # which has only fp16 and int8
        return {}
    if device.startswith("GPU"):
        return {"INFERENCE_PRECISION_HINT": "f32" if precision == "fp32" else "f16"}
    return {"INFERENCE_PRECISION_HINT": "f32"} | ({"INFERENCE_NUM_THREADS": threads} if threads else {})


def compiled_runner(model: Any, precision: str, device: str, threads: int) -> Runner:
    """Compiled when it sees its first input, for one image at a time unless the model fixes its batch."""
    batch = model.input(0).partial_shape[0]
    requests: list[Any] = []

    def run(inputs: Any) -> Any:
        if not requests:
            settings = settings_for(precision, device, threads) | {"PERFORMANCE_HINT": "LATENCY"}
            requests.append(
                CORE.compile_model(with_input_shape(model, inputs.shape), device, settings).create_infer_request()
            )
        return requests[0].infer([inputs], share_inputs=True)[0]

    return in_fixed_batches(run, batch.get_length() if batch.is_static else 1)


def precision_of(model: Any) -> str:
    operations = model.get_ops()
    if any(one.get_type_name() == "FakeQuantize" for one in operations):
        return "int8"
    constants = (one.get_element_type() for one in operations if one.get_type_name() == "Constant")
    return "fp16" if ov.Type.f16 in constants else "fp32"
