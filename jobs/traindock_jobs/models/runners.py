"""A runner is a function that runs a model on its engine: it takes preprocessed inputs and returns logits."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import IR, ONNX

from ..objectives import Logits

Inputs = NDArray[np.float32]
Runner = Callable[[Inputs], Logits]


def open_runner(folder: Path, engine: str, precision: str, outputs: str, threads: int) -> Runner:
    """Return a CPU runner for the model in the folder, on OpenVINO or ONNX Runtime as `engine` says."""
    if engine == "openvino":
        from .openvino_models import compiled_runner, read_model

        return as_logits(compiled_runner(read_model(folder / IR[0]), precision, "CPU", threads), outputs)
    return as_logits(onnx_runner(folder / ONNX, threads), outputs)


def onnx_runner(path: Path, threads: int) -> Runner:
    """Return a runner for an ONNX file, on ONNX Runtime's CPU provider."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or it holds cores between calls
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    source, output = session.get_inputs()[0], session.get_outputs()[0].name
    batch = source.shape[0] if isinstance(source.shape[0], int) else None
    return with_fixed_batch_size(lambda inputs: session.run([output], {source.name: inputs})[0], batch)


def with_fixed_batch_size(run: Runner, size: int | None) -> Runner:
    """Wrap a runner that takes only batches of `size`, so that it takes any number of images.

    A size of None means any size. Outputs such as (batch, classes, 1, 1) are flattened to (batch, classes).
    """

    def padded(inputs: Inputs) -> Logits:
        whole = np.resize(inputs, (size, *inputs.shape[1:])) if size and size != len(inputs) else inputs
        return np.asarray(run(whole), np.float32).reshape(len(whole), -1)[: len(inputs)]

    def runner(inputs: Inputs) -> Logits:
        step = size or len(inputs)
        return np.concatenate([padded(inputs[start : start + step]) for start in range(0, len(inputs), step)])

    return runner


def as_logits(run: Runner, outputs: str) -> Runner:
    """Return a runner that gives logits, by taking the logarithm if the model's `outputs` are probabilities."""
    return (lambda inputs: np.log(np.maximum(run(inputs), 1e-30))) if outputs == "probabilities" else run
