"""Export a model as ONNX, and run it on ONNX Runtime."""

import runpy
import shutil
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import ONNX
from traindock_core.kinds import OptimizeSpec

from ..models.runners import Runner, TappedRunner, with_fixed_batch_size
from .interface import LINE_NODE, ONLY_WEIGHTS, UNQUANTIZED_NODES, ExportSource, Recipe

PASSES_TAKE_TURNS = False


def recipes(source: ExportSource, spec: OptimizeSpec, tick: Callable[[], None]) -> list[Recipe]:
    """Return a copy of the model for fp32, and NNCF's recipes for int8."""
    if spec.precision != "int8":
        return [(f"weights in {spec.precision}", lambda folder: shutil.copyfile(source.file, folder / ONNX))]
    import onnx

    from traindock_core.onnx_weights import shrink_weights

    from .quantization import Quantizable, int8_recipes  # NNCF is slow to import

    model = onnx.load(source.file)
    for number, node in enumerate(model.graph.node):
        node.name = node.name or f"node_{number}"
    assert source.calibration
    images, threads = model.graph.input[0], source.calibration.threads
    graph = Quantizable(
        model=model,
        operations=[(node.name, node.op_type) for node in model.graph.node],
        batch_size=images.type.tensor_type.shape.dim[0].dim_value or 1,
        feed=lambda inputs: {images.name: inputs},
        open=lambda graph: partial(onnx_session(graph.SerializeToString(), threads).run, None),
        save=lambda graph, folder: onnx.save(graph, folder / ONNX),
    )

    def write_small_weights(folder: Path) -> None:
        shrink_weights(small := onnx.load(source.file), "int8", UNQUANTIZED_NODES)
        graph.save(small, folder)

    return [*int8_recipes(graph, source, spec, tick), (ONLY_WEIGHTS, write_small_weights)]


def shift_logits(folder: Path, shift: NDArray[np.float32]) -> None:
    """Add a last node to the model in a folder."""
    import onnx

    model = onnx.load(folder / ONNX)
    graph, result, before = model.graph, model.graph.output[0].name, f"before_line_{len(model.graph.node)}"
    for names in (names for node in graph.node for names in (node.input, node.output)):
        names[:] = [before if name == result else name for name in names]
    graph.initializer.append(onnx.numpy_helper.from_array(shift, f"{before}/shift"))
    graph.node.append(
        onnx.helper.make_node("Add", [before, f"{before}/shift"], [result], f"{LINE_NODE}{len(graph.node)}")
    )
    (folder / ONNX).write_bytes(model.SerializeToString())


def load(file: Path, precision: str, threads: int, taps: Sequence[str], device: str) -> TappedRunner:
    """Return a tapped runner on the CPU. The file alone decides its precision."""
    session = onnx_session(_with_outputs(file, taps) if taps else file, threads)
    source, names = session.get_inputs()[0], [session.get_outputs()[0].name, *taps]
    batch = source.shape[0] if isinstance(source.shape[0], int) else None
    return with_fixed_batch_size(lambda inputs: session.run(names, {source.name: inputs}), batch)


def onnx_runner(path: Path, threads: int) -> Runner:
    """Return a runner that gives an ONNX file's first output."""
    run = load(path, "fp32", threads, (), "CPU")
    return lambda inputs: run(inputs)[0]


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


def _with_outputs(file: Path, names: Sequence[str]) -> bytes:
    """Return the model with more outputs. Protobuf merges messages that follow each other, so no weight is parsed."""
    more: bytes = _model_message()(graph={"output": [{"name": name} for name in names]}).SerializeToString()
    return file.read_bytes() + more


@cache
def _model_message() -> Any:
    """Return `onnx.ModelProto`. Importing the whole package would cost a serving process 0.7 s and 10 MB more."""
    package = find_spec("onnx")
    assert package
    return runpy.run_path(str(Path(str(package.origin)).with_name("onnx_ml_pb2.py")))["ModelProto"]
