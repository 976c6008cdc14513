"""Write `classifier.onnx`: a model with its preprocessing, calibration, classes and unknown score inside."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper, version_converter

from traindock_core.entities import CLASSIFIER, ONNX
from traindock_core.preprocessing import Preprocessing

from ..tasks import Objective
from .references import NEIGHBOURS, SHORTEST_LENGTH, References
from .runners import FEATURES, NEAREST_TO_ONE

_OPSET = 18  # the first whose Resize has antialiasing, without which a large photo turns to noise
_IR_VERSION = 8  # that goes with it
_MOST_VALUES_OF_A_CONSTANT = 128  # that the converter of opsets may need to read
_RESIZE_MODES = {"bicubic": "cubic", "lanczos": "cubic", "bilinear": "linear", "nearest": "nearest"}
_ANTIALIASED: dict[str, Any] = {"antialias": 1, "cubic_coeff_a": -0.5, "exclude_outside": 1}
_NEAREST: dict[str, Any] = {"nearest_mode": "round_prefer_ceil"}
_LUMA = (0.299, 0.587, 0.114)


def write_classifier(
    folder: Path,
    classes: Sequence[str],
    preprocessing: Preprocessing,
    objective: Objective,
    references: References | None,
    outputs: str = "logits",
) -> None:
    """Wrap the folder's `model.onnx`. Its weights keep their bytes and their order, so they are stored only once."""
    model = onnx.load(folder / ONNX)
    weights = _convert_without_weights(model)
    graph, before, after = model.graph, _Nodes("prepare"), _Nodes("answer")
    for node in graph.node:  # an uploaded model may use any name
        for names in (node.input, node.output):
            names[:] = [_inner(name) for name in names]
    source, result = _inner(graph.input[0].name), _inner(graph.output[0].name)
    batch = graph.input[0].type.tensor_type.shape.dim[0].dim_value or "batch"

    before.add("Identity", _prepared(before, preprocessing), out=source)
    logits = _as_logits(after, after.add("Flatten", result), outputs)
    after.add(
        objective.activation, after.add("Div", logits, np.float32(objective.temperature or 1)), out="probabilities"
    )
    results = [helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, [batch, len(classes)])]
    metadata = {"classes": json.dumps(list(classes), ensure_ascii=False)}
    if objective.thresholds:
        after.add("GreaterOrEqual", "probabilities", np.array(objective.thresholds, np.float32), out="labels")
        results.append(helper.make_tensor_value_info("labels", TensorProto.BOOL, [batch, len(classes)]))
        metadata["thresholds"] = json.dumps(objective.thresholds)
    if references:
        _add_similarity(after, references)
        results.append(helper.make_tensor_value_info("similarity", TensorProto.FLOAT, [batch]))
        if (threshold := references.threshold()) is not None:
            after.add("Less", "similarity", np.float32(threshold), out="unknown")
            results.append(helper.make_tensor_value_info("unknown", TensorProto.BOOL, [batch]))
            metadata["unknown_threshold"] = str(threshold)
    if preprocessing.pixel_range:
        metadata["pixel_range"] = json.dumps(preprocessing.pixel_range)

    images = helper.make_tensor_value_info("images", TensorProto.UINT8, [batch, "height", "width", 3])
    graph.CopyFrom(
        helper.make_graph(
            [*before.nodes, *graph.node, *after.nodes], "classifier", [images], results, graph.initializer
        )
    )
    graph.initializer.extend(weights)
    model.ir_version = max(model.ir_version, _IR_VERSION)
    helper.set_model_props(model, metadata)
    (folder / CLASSIFIER).write_bytes(model.SerializeToString())


def _inner(name: str) -> str:
    return f"model/{name}" if name in ("images", "probabilities", "labels", "similarity", "unknown") else name


def _convert_without_weights(model: onnx.ModelProto) -> list[TensorProto]:
    """Bring the model up to `_OPSET`, take out its weights, and return them. The converter would copy them slowly."""
    graph, weights = model.graph, list(model.graph.initializer)
    names = {one.name for one in weights}
    source = next(one for one in graph.input if one.name not in names)
    small = [one for one in weights if np.prod(one.dims) <= _MOST_VALUES_OF_A_CONSTANT]
    for field in ("input", "initializer", "value_info"):
        graph.ClearField(field)
    graph.input.extend([source, *(helper.make_tensor_value_info(one.name, one.data_type, one.dims) for one in weights)])
    graph.initializer.extend(small)
    if next(one.version for one in model.opset_import if one.domain in ("", "ai.onnx")) < _OPSET:
        model.CopyFrom(version_converter.convert_version(model, _OPSET))
    added = [one for one in model.graph.initializer if one.name not in names]
    model.graph.ClearField("initializer")
    model.graph.initializer.extend(added)
    return weights


class _Nodes:
    """Collects a part of a graph. An input that is not a name becomes a constant."""

    def __init__(self, scope: str) -> None:
        self._scope = scope
        self.nodes: list[onnx.NodeProto] = []

    def add(self, operation: str, *inputs: Any, out: str | None = None, **attributes: Any) -> str:
        """Add a node, and return the name of its first output."""
        names = [
            one if isinstance(one, str) else self.add("Constant", value=numpy_helper.from_array(np.asarray(one)))
            for one in inputs
        ]
        out = out or f"classifier/{self._scope}/{len(self.nodes)}"
        outputs = [out, f"{out}/positions"] if operation == "TopK" else [out]
        self.nodes.append(helper.make_node(operation, names, outputs, **attributes))
        return out


def _as_logits(nodes: _Nodes, values: str, outputs: str) -> str:
    """Add what `runners.logits_from` does, and return the name of the result."""
    if outputs == "logits":
        return values
    logs = nodes.add("Log", nodes.add("Max", values, np.float32(1e-30)))
    if outputs == "probabilities":
        return logs
    rest = nodes.add("Max", nodes.add("Sub", np.float32(1), values), np.float32(NEAREST_TO_ONE))
    return nodes.add("Sub", logs, nodes.add("Log", rest))


def _prepared(nodes: _Nodes, preprocessing: Preprocessing) -> str:
    """Add what `images.preprocess_image` and `to_model_input` do, and return the name of the result."""
    pixels = nodes.add("Cast", nodes.add("Transpose", "images", perm=[0, 3, 1, 2]), to=TensorProto.FLOAT)
    pixels = _resized(nodes, pixels, preprocessing)
    if preprocessing.channels == "grey":
        pixels = nodes.add("ReduceSum", nodes.add("Mul", pixels, _by_channel(_LUMA)), np.array([1], np.int64))
    elif preprocessing.channels == "bgr":
        pixels = nodes.add("Gather", pixels, np.array([2, 1, 0], np.int64), axis=1)
    centred = nodes.add("Sub", pixels, 255 * _by_channel(preprocessing.mean))
    values = nodes.add("Div", centred, 255 * _by_channel(preprocessing.std))
    return nodes.add("Transpose", values, perm=[0, 2, 3, 1]) if preprocessing.layout == "nhwc" else values


def _resized(nodes: _Nodes, pixels: str, preprocessing: Preprocessing) -> str:
    """Add the resizing and the crop. Resize gets all four sizes, as ONNX Runtime's optimizer mishandles its `axes`."""
    side, size = np.array([2 * [preprocessing.resized_side], 2 * [preprocessing.image_size]], np.int64)
    own = nodes.add("Shape", pixels, start=2)
    sides: Any = side
    if preprocessing.crop_mode == "center":
        sides = nodes.add("Div", nodes.add("Mul", own, side), nodes.add("ReduceMin", own))
    mode = _RESIZE_MODES[preprocessing.interpolation]
    filtering = _NEAREST if mode == "nearest" else _ANTIALIASED
    for new in (_after_first_pass(nodes, own, sides), sides):
        sizes = nodes.add("Concat", nodes.add("Shape", pixels, end=2), new, axis=0)
        pixels = nodes.add("Resize", pixels, "", "", sizes, mode=mode, **filtering)
        pixels = nodes.add(
            "Floor", nodes.add("Add", nodes.add("Clip", pixels, np.float32(0), np.float32(255)), np.float32(0.5))
        )
    if preprocessing.crop_mode != "center" and preprocessing.crop_pct == 1:
        return pixels
    spare = nodes.add("Cast", nodes.add("Sub", sides, size), to=TensorProto.FLOAT)
    starts = nodes.add("Cast", nodes.add("Round", nodes.add("Div", spare, np.float32(2))), to=TensorProto.INT64)
    return nodes.add("Slice", pixels, starts, nodes.add("Add", starts, size), np.array([2, 3], np.int64))


def _after_first_pass(nodes: _Nodes, own: str, sides: Any) -> str:
    """Return the height and width after the first of Pillow's two passes. Each rounds, which an int8 network can tell.

    Pillow 13 takes the width first, unless the height shrinks by more than twice as many pixels.
    """
    shrinking = nodes.add("Sub", own, sides)
    height, width = (nodes.add("Gather", shrinking, np.int64(axis)) for axis in (0, 1))
    is_tall = nodes.add("Greater", height, nodes.add("Max", nodes.add("Add", width, width), np.int64(0)))
    return nodes.add("Where", nodes.add("Xor", is_tall, np.array([False, True])), sides, own)


def _by_channel(values: Sequence[float]) -> Any:
    return np.array(values, np.float32)[:, None, None]


def _add_similarity(nodes: _Nodes, references: References) -> None:
    """Add what `References.similarities` does."""
    last = np.array([1], np.int64)
    roots = nodes.add("Mul", nodes.add("Sign", FEATURES), nodes.add("Sqrt", nodes.add("Abs", FEATURES)))
    length = nodes.add("Max", nodes.add("ReduceL2", roots, last), np.float32(SHORTEST_LENGTH))
    kept = nodes.add("Cast", references.directions.T.astype(np.float16), to=TensorProto.FLOAT)
    cosines = nodes.add("MatMul", nodes.add("Div", roots, length), kept)
    nearest = nodes.add("TopK", cosines, np.array([min(NEIGHBOURS, len(references.directions))], np.int64))
    nodes.add("ReduceMean", nearest, last, keepdims=0, out="similarity")
