"""Put nodes before and after an ONNX network, so that its file takes pixels and gives probabilities."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, ValueInfoProto, helper, numpy_helper

from .preprocessing import Preprocessing

_LUMA = (0.299, 0.587, 0.114)


class OnnxWrapper:
    """Changes a model in place. Add nodes in the order in which they run, and then call `finish`.

    Each method that adds nodes returns the name of their result.
    """

    def __init__(self, model: ModelProto, reserved: Collection[str]) -> None:
        """`reserved` has the names of the new inputs and outputs, any of which an uploaded network may use too."""
        self._model, graph = model, model.graph
        weights = {one.name for one in graph.initializer}
        source = next(one for one in graph.input if one.name not in weights)
        self.batch_size: int | str = source.type.tensor_type.shape.dim[0].dim_value or "batch"
        for one in (source, graph.output[0], *graph.initializer):
            one.name = f"model/{one.name}" if one.name in reserved else one.name
        for names in (names for node in graph.node for names in (node.input, node.output)):
            names[:] = [f"model/{name}" if name in reserved else name for name in names]
        self._network, self._source, self._result = list(graph.node), source.name, graph.output[0].name
        for field in ("node", "input", "output", "value_info"):
            graph.ClearField(field)

    def add(self, operation: str, *inputs: Any, out: str | None = None, **attributes: Any) -> str:
        """Add a node. An input that is not a name becomes a constant."""
        names = [
            one if isinstance(one, str) else self.add("Constant", value=numpy_helper.from_array(np.asarray(one)))
            for one in inputs
        ]
        out = out or f"wrapper/{len(self._model.graph.node)}"
        outputs = [out, f"{out}/positions"] if operation == "TopK" else [out]
        self._model.graph.node.append(helper.make_node(operation, names, outputs, **attributes))
        return out

    def reverse_channels(self, pixels: str) -> str:
        """Turn RGB into BGR, or back."""
        return self.add("Gather", pixels, np.array([2, 1, 0], np.int64), axis=1)

    def add_network(self, pixels: str, preprocessing: Preprocessing) -> str:
        """Add what `images.to_model_input` does, and the network. `pixels` are RGB floats from 0 to 255, in NCHW."""
        if preprocessing.channels == "grey":
            pixels = self.add("ReduceSum", self.add("Mul", pixels, _by_channel(_LUMA)), np.array([1], np.int64))
        elif preprocessing.channels == "bgr":
            pixels = self.reverse_channels(pixels)
        centred = self.add("Sub", pixels, 255 * _by_channel(preprocessing.mean))
        values = self.add("Div", centred, 255 * _by_channel(preprocessing.std))
        if preprocessing.layout == "nhwc":
            values = self.add("Transpose", values, perm=[0, 2, 3, 1])
        self.add("Identity", values, out=self._source)
        self._model.graph.node.extend(self._network)
        return self.add("Flatten", self._result)

    def add_calibration(self, logits: str, temperature: float | None, activation: str, out: str) -> str:
        """Turn logits into probabilities. `activation` is the name of an ONNX operator."""
        return self.add(activation, self.add("Div", logits, np.float32(temperature or 1)), out=out)

    def declare(self, name: str, element_type: int, *shape: int | str) -> ValueInfoProto:
        """Describe an input or an output. `shape` is that of one image's part of it."""
        return helper.make_tensor_value_info(name, element_type, [self.batch_size, *shape])

    def finish(self, source: ValueInfoProto, results: Sequence[ValueInfoProto], metadata: dict[str, str]) -> bytes:
        """Return the file, with this input, these outputs and this metadata."""
        self._model.graph.input.append(source)
        self._model.graph.output.extend(results)
        helper.set_model_props(self._model, metadata)
        return bytes(self._model.SerializeToString())


def _by_channel(values: Sequence[float]) -> Any:
    return np.array(values, np.float32)[:, None, None]
