"""Rewrite an uploaded ONNX or OpenVINO model as files that refer to no other files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
from google.protobuf.message import DecodeError, Message

from traindock_core.entities import ONNX
from traindock_core.entities.export_formats import ONNX_FORMAT, OPENVINO_FORMAT
from traindock_core.errors import Invalid

from ...datasets.tree import Tree, clean_path
from .files import Graph, beside
from .scores_output import (
    keep_only_scores,
    last_openvino_operation,
    last_operation,
    widen_single_output,
    with_scores_only,
)


def import_onnx(tree: Tree, path: str, folder: Path, stated_outputs: str | None) -> Graph:
    """Check an uploaded ONNX model, and write it into the folder as one file that holds all of its weights."""
    try:
        model = onnx.load_model_from_string(tree.read(path))
    except DecodeError:
        raise Invalid("bad_model", f"{path} is not an ONNX model, or is cut off.") from None
    room = int(tree.settings.max_model_gb * 1e9)
    for tensor in list(_parts(model, onnx.TensorProto)):
        if tensor.external_data or tensor.data_location == onnx.TensorProto.EXTERNAL:
            tensor.raw_data = _external_bytes(tree, path, {one.key: one.value for one in tensor.external_data})
            tensor.ClearField("external_data")
            tensor.data_location = onnx.TensorProto.DEFAULT
            if (room := room - len(tensor.raw_data)) < 0:
                raise Invalid("limit_exceeded", f"{path} has more weights than TRAINDOCK_MAX_MODEL_GB.")
    # These operators load a compiled model from a path.
    if foreign := next((node for node in _parts(model, onnx.NodeProto) if node.op_type in ("EPContext", "Snpe")), None):
        raise Invalid("outside_reference", f"{path} has the operator {foreign.op_type}, which loads other files.")
    weights = {one.name for one in model.graph.initializer}
    inputs = [one.type.tensor_type for one in model.graph.input if one.name not in weights]
    _require_one_float_input(len(inputs), bool(inputs) and inputs[0].elem_type == onnx.TensorProto.FLOAT)
    classes, outputs = keep_only_scores(model), widen_single_output(model, stated_outputs)
    (folder / ONNX).write_bytes(model.SerializeToString())
    quantized = any(re.search("Quantize|QLinear|Integer", node.op_type) for node in model.graph.node)
    shape = [side.dim_value if side.dim_value > 0 else None for side in inputs[0].shape.dim]
    ends_in_sigmoid, properties = (
        last_operation(model.graph) == "Sigmoid",
        {one.key: one.value for one in model.metadata_props},
    )
    return Graph(
        ONNX_FORMAT.engine, "int8" if quantized else "fp32", shape, ends_in_sigmoid, properties, classes, outputs
    )


def import_openvino(tree: Tree, path: str, folder: Path, stated_outputs: str | None) -> Graph:
    """Check an uploaded OpenVINO IR model, and write it again into the folder."""
    from ...exports.openvino import CORE, precision_of, save_model, tensor_from_bytes

    xml, name = tree.read(path), path.rpartition("/")[2][:-4] + ".bin"
    if (weights := beside(tree, path, name)) is None:
        raise Invalid("bad_model", f"The upload has {path}, but not its weights, {name}.")
    if re.search(rb"<!(DOCTYPE|ENTITY)", xml):
        raise Invalid("outside_reference", f"{path} declares XML entities, which can name other files.")
    try:  # from memory, so that it has no folder to look in
        model = CORE.read_model(xml, tensor_from_bytes(weights))
    except RuntimeError as error:
        raise Invalid("bad_model", f"OpenVINO cannot read {path}: {' '.join(str(error).split())[-300:]}") from None
    _require_one_float_input(
        len(model.inputs), bool(model.inputs) and model.input(0).element_type.get_type_name() == "f32"
    )
    model, outputs = with_scores_only(model, stated_outputs)
    save_model(model, folder, half=False)
    shape = model.input(0).partial_shape
    sides = [side.get_length() if side.is_static else None for side in shape] if shape.rank.is_static else []
    ends_in_sigmoid = last_openvino_operation(model.output(0).get_node()) == "Sigmoid"
    return Graph(OPENVINO_FORMAT.engine, precision_of(model), sides, ends_in_sigmoid, outputs=outputs)


def _require_one_float_input(count: int, is_float: bool) -> None:
    if count != 1 or not is_float:
        fault = f"has {count} inputs" if count != 1 else "takes something other than float32"
        raise Invalid("bad_model", f"The model {fault}. A classifier must take one batch of float32 images.")


def _external_bytes(tree: Tree, path: str, where: dict[str, str]) -> bytes:
    location = where.get("location", "")
    name = "/".join([*path.split("/")[:-1], clean_path(location)])
    if re.match(r"[/\\]|[A-Za-z]:", location) or name not in tree.paths:
        message = f"{path} keeps weights in {location!r}, which is not in the upload. Send both in one archive."
        raise Invalid("outside_reference", message)
    start, size = tree.place(name)
    offset, length = where.get("offset", "0"), where.get("length")
    if not offset.isdecimal() or not (length or "0").isdecimal() or int(offset) + int(length or 0) > size:
        raise Invalid("outside_reference", f"{path} names bytes that {location} does not have.")
    return tree.read_at((start + int(offset), int(length) if length else size - int(offset)))


def _parts(message: Message, kind: type) -> Iterator[Any]:
    """Yield every message of this type at any depth: in subgraphs, functions, attributes and sparse tensors too."""
    if isinstance(message, kind):
        yield message
    if not isinstance(message, onnx.TensorProto):
        for field, value in message.ListFields():
            if field.message_type:
                for part in [value] if isinstance(value, Message) else value:
                    yield from _parts(part, kind)
