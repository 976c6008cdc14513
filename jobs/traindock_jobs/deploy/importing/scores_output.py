"""Make an uploaded model's first output a row of values with one for each class."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError
from safetensors.torch import load, save_file

from ...tasks.task import wrong_outputs
from .timm_defaults import timm_default_config

_PASS_VALUES_ON = (
    *("Identity", "Reshape", "Flatten", "Squeeze", "Cast", "QuantizeLinear", "DequantizeLinear"),
    *("Result", "Convert", "FakeQuantize"),  # OpenVINO's
)
_KIND_BY_LAST_OPERATION = {"Sigmoid": "probabilities", **dict.fromkeys(("Gemm", "MatMul", "Add", "Conv"), "logits")}
# A shape, slopes and offsets, which make a logit x into (0, x) and a probability p into (1 - p, p).
_WIDENING = {
    "logits": (np.array([-1, 1], np.int64), np.array([0, 1], "f"), np.array([0, 0], "f")),
    "probabilities": (np.array([-1, 1], np.int64), np.array([-1, 1], "f"), np.array([1, 0], "f")),
}
_FLOATS = (TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE)
_ML_DOMAIN = "ai.onnx.ml"


def keep_only_scores(model: onnx.ModelProto) -> tuple[str, ...]:
    """Where a label comes before the scores, or they are a map by name, make them the only output.

    Return the map's names, if there is one.
    """
    graph = model.graph
    scores = [one.name for one in graph.output if one.type.tensor_type.elem_type in _FLOATS]
    by_name = next((node for node in graph.node if node.op_type == "ZipMap" and node.input), None)
    if not (scores or by_name) or (scores and scores[0] == graph.output[0].name):
        return ()
    names = [name for one in by_name.attribute for name in one.strings] if by_name else []
    _set_output(graph, by_name.input[0] if by_name else scores[0])
    used = {graph.output[0].name}
    for at, node in reversed([*enumerate(graph.node)]):
        if node.domain == _ML_DOMAIN and used.isdisjoint(node.output):  # OpenVINO could not read it
            del graph.node[at]
        else:
            used.update(node.input)
    return tuple(name.decode(errors="replace") for name in names)


def widen_single_output(model: onnx.ModelProto, stated: str | None) -> str | None:
    """Give a model that has one value for an image, that of its second class, a value for each of two classes.

    Return whether those are logits or probabilities, or None if the model has not changed.
    """
    graph = model.graph
    shape = [side.dim_value for side in graph.output[0].type.tensor_type.shape.dim] if graph.output else []
    if not (kind := _kind_of_single_value(shape, stated, last_operation(graph))):
        return None
    last = graph.output[0].name
    for operation, value in zip(("Reshape", "Mul", "Add"), _WIDENING[kind], strict=True):
        constant, result = f"traindock/{operation}/constant", f"traindock/{operation}"
        graph.node.append(helper.make_node("Constant", [], [constant], value=numpy_helper.from_array(value)))
        graph.node.append(helper.make_node(operation, [last, constant], [last := result]))
    _set_output(graph, last)
    return kind


def with_scores_only(model: Any, stated: str | None) -> tuple[Any, str | None]:
    """Do for an OpenVINO model what the two functions above do for ONNX. Return it, and the kind of a single value."""
    from openvino import Model, opset13

    result = next((one for one in model.get_results() if one.get_element_type().is_real()), model.get_results()[0])
    scores, axes = result.input_value(0), result.get_output_partial_shape(0)
    shape = [side.get_length() if side.is_static else 0 for side in axes] if axes.rank.is_static else []
    if kind := _kind_of_single_value(shape, stated, last_openvino_operation(result)):
        column, slopes, offsets = _WIDENING[kind]
        values = opset13.reshape(opset13.convert(scores, "f32"), column, special_zero=False)
        scores = opset13.add(opset13.multiply(values, slopes), offsets).output(0)
    is_changed = kind or result.get_name() != model.get_results()[0].get_name()
    return Model([scores], model.get_parameters()) if is_changed else model, kind


def widen_single_row(weights: Path, config: Mapping[str, Any]) -> None:
    """Where timm's weights give one logit, that of the second class, give the first class a logit of 0."""
    known = timm_default_config(config.get("architecture")).get("pretrained_cfg", {}) | config.get("pretrained_cfg", {})
    with suppress(SafetensorError):  # loading the model names the cause
        tensors = load(weights.read_bytes())
        head = [name for name in tensors if name.rpartition(".")[0] == known.get("classifier")]
        if head and all(tensors[name].shape[:1] == (1,) for name in head):
            save_file(tensors | {name: torch.cat([0 * tensors[name], tensors[name]]) for name in head}, weights)


def last_openvino_operation(node: Any) -> str:
    """Return the type of the node that computes an OpenVINO result."""
    while node.get_type_name() in _PASS_VALUES_ON:
        node = node.input_value(0).get_node()
    return str(node.get_type_name())


def last_operation(graph: onnx.GraphProto) -> str | None:
    """Return the type of the node that computes the first output. ONNX lists a node after those of its inputs."""
    wanted = graph.output[0].name if graph.output else None
    for node in reversed(graph.node):
        if wanted in node.output:
            if node.op_type not in _PASS_VALUES_ON or not node.input:
                return str(node.op_type)
            wanted = node.input[0]
    return None


def _kind_of_single_value(shape: list[int], stated: str | None, operation: str | None) -> str | None:
    """Return logits or probabilities, or None if an image gets several values. In `shape`, 0 is a dynamic axis."""
    # A lone axis is the batch, unless it is of a fixed size that could be the classes'.
    if not (set(shape[1:]) == {1} or shape in ([0], [1])):
        return None
    if not (kind := stated or _KIND_BY_LAST_OPERATION.get(operation or "")):
        raise wrong_outputs("The model gives one value for an image. Say whether it is a logit or a probability.")
    return "logits" if kind == "logits" else "probabilities"


def _set_output(graph: onnx.GraphProto, name: str) -> None:
    declared = [one for one in graph.output if one.name == name]
    output = declared[0] if declared else helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", "classes"])
    del graph.output[:]
    graph.output.append(output)
