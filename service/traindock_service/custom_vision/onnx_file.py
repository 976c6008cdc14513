"""Give a model's ONNX file the input and the output of Custom Vision's: BGR from 0 to 255, and probabilities."""

from pathlib import Path

import onnx
from onnx import TensorProto

from traindock_core.entities import Model
from traindock_core.onnx_wrapper import OnnxWrapper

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
        **model.preprocessing.as_metadata(),
    }


def wrap(path: Path, model: Model) -> bytes:
    """Return a trained model's `model.onnx`, with its normalization before it and its calibration after it."""
    wrapper, side = OnnxWrapper(onnx.load(path), (_INPUT, _OUTPUT)), model.preprocessing.image_size
    logits = wrapper.add_network(wrapper.reverse_channels(_INPUT), model.preprocessing)
    wrapper.add_calibration(logits, model.temperature, "Sigmoid" if model.multi_label else "Softmax", _OUTPUT)
    source = wrapper.declare(_INPUT, TensorProto.FLOAT, 3, side, side)
    return wrapper.finish(source, [wrapper.declare(_OUTPUT, TensorProto.FLOAT, len(model.classes))], describe(model))
