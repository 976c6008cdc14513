"""A runner is a function that runs a model on its engine: it takes preprocessed inputs and returns logits.

A tapped runner also returns some of the model's inner tensors, from the same forward pass.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import IR, ONNX

from ..tasks import Logits

# The names of two inner tensors of every trained model: the head's input, and what is pooled to make that.
FEATURES, FEATURE_MAP = "features", "feature_map"

NEAREST_TO_ONE = 3e-8  # half of the gap below 1 in float32

Inputs = NDArray[np.float32]
Runner = Callable[[Inputs], Logits]
TappedRunner = Callable[[Inputs], Sequence[NDArray[np.float32]]]  # the logits come first


def open_runner(folder: Path, engine: str, precision: str, outputs: str, threads: int) -> Runner:
    """Return a CPU runner for the model in the folder, on OpenVINO or ONNX Runtime as `engine` says."""
    return as_logits(untapped(open_tapped_runner(folder, engine, precision, threads)), outputs)


def open_tapped_runner(
    folder: Path, engine: str, precision: str, threads: int, taps: Sequence[str] = (), device: str = "CPU"
) -> TappedRunner:
    """Return a runner that gives the model's own output, and then the tensors that `taps` names.

    `device` is one of OpenVINO's. ONNX Runtime always uses the CPU.
    """
    if engine == "openvino":
        from .openvino_models import compiled_runner, read_model

        return compiled_runner(read_model(folder / IR[0]), precision, device, threads, taps)
    if not taps:
        return _tapped_onnx_runner(folder / ONNX, threads, ())
    return _tapped_onnx_runner((folder / ONNX).read_bytes() + _more_outputs(taps), threads, taps)


def onnx_runner(path: Path, threads: int) -> Runner:
    """Return a runner for an ONNX file, on ONNX Runtime's CPU provider."""
    return untapped(_tapped_onnx_runner(path, threads, ()))


def onnx_session(model: Path | bytes, threads: int) -> Any:
    """Load an ONNX model into ONNX Runtime's CPU provider."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.enable_cpu_mem_arena = False  # or each loaded model keeps the memory of its largest pass
    # Threads that spin as they wait gain 5% alone, but lose 30% beside another process that is predicting.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    session.disable_fallback()
    session._model_bytes = None  # a second copy of the weights, which only a fallback to another provider reads
    return session


def _tapped_onnx_runner(model: Path | bytes, threads: int, taps: Sequence[str]) -> TappedRunner:
    session = onnx_session(model, threads)
    source, names = session.get_inputs()[0], [session.get_outputs()[0].name, *taps]
    batch = source.shape[0] if isinstance(source.shape[0], int) else None
    return with_fixed_batch_size(lambda inputs: session.run(names, {source.name: inputs}), batch)


def _more_outputs(names: Sequence[str]) -> bytes:
    """Return what to append to an ONNX file to make some tensors outputs, as protobuf merges repeated messages.

    The API's image has no `onnx` package. The field numbers are those of `graph`, `output` and `name`.
    """

    def field(number: int, content: bytes) -> bytes:
        return bytes([number << 3 | 2, len(content)]) + content

    return b"".join(field(7, field(12, field(1, name.encode()))) for name in names)


def with_fixed_batch_size(run: TappedRunner, size: int | None) -> TappedRunner:
    """Wrap a runner that takes only batches of `size`, so that it takes any number of images.

    A size of None means any size. Logits such as (batch, classes, 1, 1) are flattened to (batch, classes).
    """

    def padded(inputs: Inputs) -> list[NDArray[np.float32]]:
        whole = np.resize(inputs, (size, *inputs.shape[1:])) if size and size != len(inputs) else inputs
        logits, *taps = (np.asarray(tensor, np.float32) for tensor in run(whole))
        return [tensor[: len(inputs)] for tensor in (logits.reshape(len(whole), -1), *taps)]

    def runner(inputs: Inputs) -> list[NDArray[np.float32]]:
        step = size or len(inputs)
        parts = (padded(inputs[start : start + step]) for start in range(0, len(inputs), step))
        return [np.concatenate(tensors) for tensors in zip(*parts, strict=True)]

    return runner


def untapped(run: TappedRunner) -> Runner:
    """Return a runner that gives only the model's own output."""
    return lambda inputs: run(inputs)[0]


def as_logits(run: Runner, outputs: str) -> Runner:
    """Return a runner that gives logits, whatever the model's own `outputs` are."""
    return lambda inputs: logits_from(run(inputs), outputs)


def logits_from(values: NDArray[np.float32], outputs: str) -> Logits:
    """Return a model's output as logits. `outputs` says what it is."""
    if outputs == "sigmoid":
        return np.asarray(np.log(np.maximum(values, 1e-30)) - np.log(np.maximum(1 - values, NEAREST_TO_ONE)))
    return np.log(np.maximum(values, 1e-30)) if outputs == "probabilities" else values
