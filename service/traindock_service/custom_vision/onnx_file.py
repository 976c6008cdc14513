"""Give a model's ONNX file the input and the output of Custom Vision's: BGR from 0 to 255, and probabilities."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from traindock_core.entities import Model

_INPUT, _OUTPUT = "data", "model_output"


def describe(model: Model) -> dict[str, str]:
    """Return the properties from which a program learns how to prepare an image."""
    side, kind = str(model.preprocessing.image_size), "MultiLabel" if model.multi_label else "MultiClass"
    return {
        "CustomVision.Postprocess.Method": f"Classification{kind}",
        "CustomVision.Preprocess.CropMethod": "NoCrop",
        "CustomVision.Preprocess.NormalizeMean": "[0.0, 0.0, 0.0]",
        "CustomVision.Preprocess.NormalizeStd": "[1.0, 1.0, 1.0]",
        "CustomVision.Preprocess.ResizeMethod": "Stretch",
        "CustomVision.Preprocess.TargetHeight": side,
        "CustomVision.Preprocess.TargetWidth": side,
        "Image.BitmapPixelFormat": "Bgr8",
        "Image.ColorSpaceGamma": "SRGB",
        "Image.NominalPixelRange": "NominalRange_0_255",
    }


def wrap(path: Path, model: Model) -> bytes:
    """Return a trained model's `model.onnx`, with its normalization before it and its calibration after it."""
    file, preprocessing = onnx.load(path), model.preprocessing
    graph, side = file.graph, preprocessing.image_size
    constants: dict[str, Any] = {
        "export/order": np.array([2, 1, 0], np.int64),
        "export/mean": 255 * np.array(preprocessing.mean, np.float32).reshape(3, 1, 1),
        "export/std": 255 * np.array(preprocessing.std, np.float32).reshape(3, 1, 1),
        "export/temperature": np.array(model.temperature or 1, np.float32),
    }
    nodes = [
        helper.make_node("Gather", [_INPUT, "export/order"], ["export/rgb"], axis=1),
        helper.make_node("Sub", ["export/rgb", "export/mean"], ["export/centred"]),
        helper.make_node("Div", ["export/centred", "export/std"], [graph.input[0].name]),
        *graph.node,
        helper.make_node("Div", [graph.output[0].name, "export/temperature"], ["export/logits"]),
        helper.make_node("Sigmoid" if model.multi_label else "Softmax", ["export/logits"], [_OUTPUT]),
    ]
    for field in ("node", "input", "output"):
        graph.ClearField(field)
    graph.node.extend(nodes)
    graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in constants.items())
    graph.input.append(helper.make_tensor_value_info(_INPUT, TensorProto.FLOAT, ["batch", 3, side, side]))
    graph.output.append(helper.make_tensor_value_info(_OUTPUT, TensorProto.FLOAT, ["batch", len(model.classes)]))
    helper.set_model_props(file, describe(model))
    return bytes(file.SerializeToString())
