"""Quantize an ONNX model to INT8 for ONNX Runtime, by recipes that go from the fastest to the most accurate."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnxruntime import quantization

from traindock_core.entities import ONNX

from ..evaluation.samples import Samples
from ..models.runners import FEATURE_MAP, FEATURES
from ..models.taps import without_taps

_OPSET_WITH_SCALES_BY_CHANNEL = 13
_WEIGHTED = ("Conv", "Gemm", "MatMul")
# Weights keep seven bits, or sums would overflow on an x86 CPU without VNNI, and the file would not be portable.
_WEIGHTS = {"per_channel": True, "reduce_range": True, "weight_type": quantization.QuantType.QInt8}


def onnx_int8_recipes(
    source: Path, calibration: Samples, check_deadline: Callable[[], None]
) -> Iterator[tuple[str, Callable[[Path], None]]]:
    """Yield each recipe's name, and a call that writes its model into a folder."""
    nodes = onnx.load(source).graph.node
    weighted = [at for at, node in enumerate(nodes) if node.op_type in _WEIGHTED]

    def static(share: float, folder: Path) -> None:
        model = _with_taps(source)
        quantization.quantize_static(
            model,
            folder / ONNX,
            _Reader(model, calibration, check_deadline),
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_exclude=[one.name for one in model.graph.node[: weighted[int(share * len(weighted))]]],
            **_WEIGHTS,
        )
        onnx.save(without_taps(onnx.load(folder / ONNX)), folder / ONNX)

    def dynamic(folder: Path) -> None:
        quantization.quantize_dynamic(_with_taps(source), folder / ONNX, ["MatMul"], **_WEIGHTS)
        onnx.save(without_taps(onnx.load(folder / ONNX)), folder / ONNX)

    # A transformer's activations have outliers that no fixed scale suits.
    if any(node.op_type == "LayerNormalization" for node in nodes):
        yield "matrix products, with scales that follow each input", dynamic
    elif weighted:
        yield "every layer", partial(static, 0)
        yield "the first tenth of the layers left in floating point", partial(static, 0.1)
        yield "the first half of the layers left in floating point", partial(static, 0.5)


def _with_taps(source: Path) -> onnx.ModelProto:
    """Load the model with its tapped tensors as outputs, as the quantizer keeps only the names of outputs."""
    model = onnx.load(source)
    if next(one.version for one in model.opset_import if one.domain in ("", "ai.onnx")) < _OPSET_WITH_SCALES_BY_CHANNEL:
        model = onnx.version_converter.convert_version(model, _OPSET_WITH_SCALES_BY_CHANNEL)
    del model.graph.output[1:]
    tensors = {name for node in model.graph.node for name in node.output} - {model.graph.output[0].name}
    model.graph.output.extend(
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
        for name in (FEATURES, FEATURE_MAP)
        if name in tensors
    )
    for number, node in enumerate(model.graph.node):
        node.name = node.name or f"node_{number}"
    return model


class _Reader(quantization.CalibrationDataReader):  # type: ignore[misc]
    """Gives the quantizer one calibration image at a time."""

    def __init__(self, model: onnx.ModelProto, samples: Samples, check_deadline: Callable[[], None]) -> None:
        self._input, self._check_deadline = model.graph.input[0], check_deadline
        self._batches = samples.batches(1)

    def get_next(self) -> dict[str, Any] | None:
        self._check_deadline()
        if (image := next(self._batches, None)) is None:
            return None
        return {self._input.name: np.repeat(image, self._input.type.tensor_type.shape.dim[0].dim_value or 1, 0)}
