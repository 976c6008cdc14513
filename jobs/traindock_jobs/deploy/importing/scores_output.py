"""Make an uploaded ONNX model's first output a row of values with one for each class."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ...tasks.task import wrong_outputs

PASS_VALUES_ON = (
    *("Identity", "Reshape", "Flatten", "Squeeze", "Cast", "QuantizeLinear", "DequantizeLinear"),
    *("Result", "Convert", "FakeQuantize"),  # OpenVINO's
)
_KIND_BY_LAST_OPERATION = {"Sigmoid": "probabilities", **dict.fromkeys(("Gemm", "MatMul", "Add", "Conv"), "logits")}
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
    # A lone axis is the batch, unless it is of a fixed size that could be the classes'.
    if not (set(shape[1:]) == {1} or shape in ([0], [1])):
        return None
    if not (kind := stated or _KIND_BY_LAST_OPERATION.get(last_operation(graph) or "")):
        raise wrong_outputs("The model gives one value for an image. Say whether it is a logit or a probability.")
    slopes, offsets = ([0, 1], [0, 0]) if kind == "logits" else ([-1, 1], [1, 0])
    constants = {
        "shape": np.array([-1, 1], np.int64),
        "slopes": np.array(slopes, "f"),
        "offsets": np.array(offsets, "f"),
    }
    last = graph.output[0].name
    for operation, (name, value) in zip(("Reshape", "Mul", "Add"), constants.items(), strict=True):
        constant, result = f"traindock/{name}", f"traindock/{operation}"
        graph.node.append(helper.make_node("Constant", [], [constant], value=numpy_helper.from_array(value)))
        graph.node.append(helper.make_node(operation, [last, constant], [last := result]))
    _set_output(graph, last)
    return "logits" if kind == "logits" else "probabilities"


def last_operation(graph: onnx.GraphProto) -> str | None:
    """Return the type of the node that computes the first output. ONNX lists a node after those of its inputs."""
    wanted = graph.output[0].name if graph.output else None
    for node in reversed(graph.node):
        if wanted in node.output:
            if node.op_type not in PASS_VALUES_ON or not node.input:
                return str(node.op_type)
            wanted = node.input[0]
    return None


def _set_output(graph: onnx.GraphProto, name: str) -> None:
    declared = [one for one in graph.output if one.name == name]
    output = declared[0] if declared else helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", "classes"])
    del graph.output[:]
    graph.output.append(output)
