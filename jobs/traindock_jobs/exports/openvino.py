"""Export a model as OpenVINO IR, and run it on OpenVINO."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import IR
from traindock_core.errors import Invalid
from traindock_core.kinds import OptimizeSpec

from ..models.runners import TappedRunner, with_fixed_batch_size
from .interface import LINE_NODE, ONLY_WEIGHTS, ExportSource, Recipe

try:
    import openvino as ov
    from openvino import opset13
except ImportError:
    raise Invalid(
        "openvino_missing", 'This needs OpenVINO, which is not installed here: `pip install ".[deploy]"`.'
    ) from None

CORE = ov.Core()
PASSES_TAKE_TURNS = True


def recipes(source: ExportSource, spec: OptimizeSpec, tick: Callable[[], None]) -> list[Recipe]:
    """Return a plain conversion for floating point, and NNCF's recipes for int8."""
    model = read_model(source.file)
    if spec.precision != "int8":
        return [(f"weights in {spec.precision}", partial(save_model, model, half=spec.precision == "fp16"))]
    from .quantization import Quantizable, int8_recipes, with_int8_weights  # NNCF is slow to import

    graph = Quantizable(
        model=model,
        operations=[(one.get_friendly_name(), one.get_type_name()) for one in model.get_ordered_ops()],
        batch_size=_batch_size(model),
        save=partial(save_model, half=False),
    )
    last: Recipe = ONLY_WEIGHTS, lambda folder: graph.save(with_int8_weights(graph), folder)
    return [*int8_recipes(graph, source, spec, tick), last]


def shift_logits(folder: Path, shift: NDArray[np.float32]) -> None:
    """Add a last node to the model in a folder."""
    model = CORE.read_model((folder / IR[0]).read_bytes(), tensor_from_bytes((folder / IR[1]).read_bytes()))
    result = model.get_results()[0]
    names, source = result.input_value(0).get_names(), result.input_value(0)
    shifted = opset13.add(source, opset13.constant(shift[None]), name=f"{LINE_NODE}{len(model.get_ops())}")
    source.get_tensor().set_names(set())
    shifted.output(0).get_tensor().set_names(names)
    result.input(0).replace_source_output(shifted.output(0))
    for name in IR:  # as a model that was read from them keeps them mapped
        (folder / name).unlink()
    save_model(model, folder, half=False)


def inference_devices() -> dict[str, str]:
    """Return the full name of each device that OpenVINO can use, keyed by its short name, such as `CPU`."""
    return {name: str(CORE.get_property(name, "FULL_DEVICE_NAME")).strip() for name in CORE.available_devices}


def read_model(path: Path) -> Any:
    """Read an ONNX file or an OpenVINO IR file as an OpenVINO model."""
    return CORE.read_model(path)


def save_model(model: Any, folder: Path, *, half: bool) -> None:
    """Write the model into the folder as OpenVINO IR, with fp16 weights if `half` is set."""
    ov.save_model(model, folder / IR[0], compress_to_fp16=half)  # which is otherwise the default


def tensor_from_bytes(content: bytes) -> Any:
    """Return a copy of the bytes as an OpenVINO uint8 tensor."""
    return ov.Tensor(np.frombuffer(content, np.uint8).copy())


def with_input_shape(model: Any, shape: tuple[int, ...]) -> Any:
    """Return a copy of the model with a static input shape, which runs faster and is all that an NPU accepts."""
    copy = model.clone()
    copy.reshape(list(shape))
    return copy


def compile_config(precision: str, device: str, threads: int | None) -> dict[str, Any]:
    """Return the compile settings that make a device run a model in the given precision.

    Without them, OpenVINO runs an fp32 model in bf16 on a CPU that has it, and in fp16 on a GPU.
    """
    if device.startswith("NPU"):  # which has only fp16 and int8
        return {}
    if device.startswith("GPU"):
        return {"INFERENCE_PRECISION_HINT": "f32" if precision == "fp32" else "f16"}
    return {"INFERENCE_PRECISION_HINT": "f32"} | ({"INFERENCE_NUM_THREADS": threads} if threads else {})


def load(file: Path, precision: str, threads: int, taps: Sequence[str], device: str) -> TappedRunner:
    """Return a tapped runner that compiles the model at its first input.

    It runs one image at a time, unless the model fixes its batch size.
    """
    model = read_model(file)
    requests: list[Any] = []
    turn = threading.Lock()  # a request runs one pass at a time

    def run(inputs: Any) -> Any:
        with turn:
            return infer(inputs)

    def infer(inputs: Any) -> Any:
        if not requests:
            settings = compile_config(precision, device, threads) | {"PERFORMANCE_HINT": "LATENCY"}
            (shaped := with_input_shape(model, inputs.shape)).add_outputs(list(taps))
            requests.append(CORE.compile_model(shaped, device, settings).create_infer_request())
        results = requests[0].infer([inputs], share_inputs=True)
        return [results[name] for name in (0, *taps)]

    return with_fixed_batch_size(run, _batch_size(model))


def _batch_size(model: Any) -> int:
    batch = model.input(0).partial_shape[0]
    return int(batch.get_length()) if batch.is_static else 1


def precision_of(model: Any) -> str:
    """Return `int8`, `fp16` or `fp32`, judging by the model's operations and constants."""
    operations = model.get_ops()
    if any(one.get_type_name() == "FakeQuantize" for one in operations):
        return "int8"
    constants = (one.get_element_type() for one in operations if one.get_type_name() == "Constant")
    return "fp16" if ov.Type.f16 in constants else "fp32"
