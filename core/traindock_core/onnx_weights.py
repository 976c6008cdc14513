"""Store an ONNX network's weights in fewer bits. A runtime restores them as it loads, and so is as fast as before."""

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

_FEWEST_IN_A_CHANNEL = 64  # fewer weights round worst, and save few bytes


def shrink_weights(model: ModelProto, precision: str, spared: tuple[str, ...] = ()) -> None:
    """Change a model in place, to fp16 or int8. The nodes whose names begin with one of `spared` stay as they are."""
    graph, restoring = model.graph, list[NodeProto]()
    weights = {one.name: one for one in graph.initializer if one.data_type == TensorProto.FLOAT and len(one.dims) > 1}
    for node in graph.node:
        if node.op_type not in ("Conv", "Gemm", "MatMul") or node.name.startswith(spared):
            continue
        if not (tensor := weights.pop(name := node.input[1], None)):
            continue
        values = numpy_helper.to_array(tensor)
        outputs_first = node.op_type == "Conv" or any(one.name == "transB" and one.i for one in node.attribute)
        channel = tuple(range(1, values.ndim)) if outputs_first else tuple(range(values.ndim - 1))
        if np.prod([values.shape[axis] for axis in channel]) < _FEWEST_IN_A_CHANNEL:
            continue
        kind, largest = (np.int8, 127) if precision == "int8" else (np.float16, 1)
        scale = (np.abs(values).max(channel, keepdims=True) / largest).clip(1e-20).astype(np.float32)
        scaled = np.rint(values / scale) if precision == "int8" else values / scale
        tensor.CopyFrom(numpy_helper.from_array(scaled.astype(kind), f"{name}/stored"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}/scale"))
        # Not DequantizeLinear, which ONNX Runtime would run at every pass.
        restoring.append(helper.make_node("Cast", [f"{name}/stored"], [f"{name}/cast"], to=TensorProto.FLOAT))
        restoring.append(helper.make_node("Mul", [f"{name}/cast", f"{name}/scale"], [name]))
    nodes, made = [*restoring, *graph.node], {node.output[0] for node in restoring}
    inputs = [one for one in graph.input if one.name not in made]  # an old file lists its weights there too
    for field, items in (("node", nodes), ("input", inputs)):
        graph.ClearField(field)
        getattr(graph, field).extend(items)
