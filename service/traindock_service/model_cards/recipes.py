"""Write the Python that runs a downloaded model. A user's text gets into it only through `repr`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from traindock_core.entities import CLASSIFIER, CONFIG, ONNX, WEIGHTS, Model
from traindock_core.entities.export_formats import ONNX_FORMAT, OPENVINO_FORMAT
from traindock_core.planning.backbones import BACKBONES

_IMAGE = 'image = ImageOps.exif_transpose(Image.open("photo.jpg")).convert("RGB")'
_PILLOW = "from PIL import Image, ImageOps"
_IN_FOLDER = "Run this in the folder of these files."


@dataclass(frozen=True)
class Recipe:
    """One way to run a model. `library` is the hub's name for what loads the files with no more code."""

    library: str
    introduction: str
    lines: tuple[str, ...]


def recipes_for(model: Model, config: Mapping[str, Any]) -> list[Recipe]:
    """Return the ways that work for this model, the usual one first."""
    exported = _portable(model) if model.files_named(CLASSIFIER) else _bare_graph(model)
    own, backbone = model.preprocessing, BACKBONES.get(config.get("architecture", ""))
    is_timms = model.has_weights and "architecture" in config and (not backbone or backbone.weights)
    # timm refuses a config that has settings of ours.
    if not is_timms or own.is_resized_as_transformers or (own.channels, own.layout) != ("rgb", "nchw"):
        return [exported]
    return (
        [exported, _timm_with_mlp(model, config)] if config.get("head") == "mlp" else [_timm(model, config), exported]
    )


def _timm(model: Model, config: Mapping[str, Any]) -> Recipe:
    lines = (
        *("import timm", _PILLOW, ""),
        f'model = timm.create_model("hf-hub:OWNER/NAME", pretrained=True{_pooling(config)}).eval()',
        *_timm_prediction(model),
    )
    return Recipe("timm", "With timm. Give this repository's name, or `local-dir:FOLDER` for a folder.", lines)


def _timm_with_mlp(model: Model, config: Mapping[str, Any]) -> Recipe:
    head = config["pretrained_cfg"].get("classifier", "fc")
    lines = (
        *("import timm", _PILLOW, "from safetensors.torch import load_file", "from torch import nn", ""),
        f'weights, head = load_file("{WEIGHTS}"), {head!r}',
        'width, features = weights[f"{head}.0.weight"].shape',
        f'model = timm.create_model("local-dir:."{_pooling(config)})',
        'owner, _, name = head.rpartition(".")',
        f"layers = nn.Sequential(nn.Linear(features, width), nn.ReLU(), nn.Linear(width, {len(model.classes)}))",
        "setattr(model.get_submodule(owner), name, layers)",
        "model.eval().load_state_dict(weights)",
        *_timm_prediction(model),
    )
    return Recipe("pytorch", f"Its head has two layers, so `pretrained=True` fails in timm. {_IN_FOLDER}", lines)


def _pooling(config: Mapping[str, Any]) -> str:
    return f", global_pool={config['global_pool']!r}" if "global_pool" in config else ""


def _timm_prediction(model: Model) -> tuple[str, ...]:
    return (
        'classes = model.pretrained_cfg["label_names"]',
        "transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))",
        _IMAGE,
        f"logits = model(transform(image)[None])[0].detach(){_calibration(model)}",
        f"probabilities = logits.{'sigmoid()' if model.multi_label else 'softmax(0)'}",
        *_report(model),
    )


def _portable(model: Model) -> Recipe:
    lines = (
        *("import json", "", "import numpy as np", "import onnxruntime", _PILLOW, ""),
        f'session = onnxruntime.InferenceSession("{CLASSIFIER}")',
        'classes = json.loads(session.get_modelmeta().custom_metadata_map["classes"])',
        _IMAGE,
        'inputs = {"images": np.asarray(image)[None]}',
        'boxes, probabilities, labels = session.run(["boxes", "probabilities", "labels"], inputs)'
        if model.has_boxes
        else 'probabilities = session.run(["probabilities"], inputs)[0][0]',
        *_report(model),
    )
    return Recipe("onnx", f"With ONNX Runtime. `{CLASSIFIER}` does its own preprocessing. {_IN_FOLDER}", lines)


def _bare_graph(model: Model) -> Recipe:
    if model.engine == ONNX_FORMAT.engine:
        library, words, start = ONNX_FORMAT.name, "ONNX Runtime", f'session = onnxruntime.InferenceSession("{ONNX}")'
        run = "session.run(None, {session.get_inputs()[0].name: inputs})"
    else:
        library, words = OPENVINO_FORMAT.name, "OpenVINO"
        start = f'network = openvino.compile_model("{model.main_file}", "CPU", {{"INFERENCE_PRECISION_HINT": "f32"}})'
        run = "network(inputs)"
    lines = (
        *("import json", "", "import numpy as np", f"import {model.engine}", _PILLOW, ""),
        start,
        f'config = json.load(open("{CONFIG}", encoding="utf-8"))',
        'classes = config["label_names"]',
        _IMAGE,
        *_preprocessing(model),
        f"outputs = {run}[0].ravel()",
        *_decoding(model),
        *_report(model),
    )
    return Recipe(library, f"With {words}. {_IN_FOLDER}", lines)


def _preprocessing(model: Model) -> list[str]:
    own = model.preprocessing
    side, size, resampling = own.resized_side, own.image_size, f"Image.Resampling.{own.interpolation.upper()}"
    if own.crop_mode == "center":
        lines = [f"image = image.resize([{side} * side // min(image.size) for side in image.size], {resampling})"]
    else:
        lines = [f"image = image.resize({(own.width, size) if own.width else (side, side)}, {resampling})"]
    if own.crop_mode == "center" or own.crop_pct < 1:
        rounding = "int" if own.is_resized_as_transformers else "round"
        lines += [
            f"left, top = ({rounding}((side - {size}) / 2) for side in image.size)",
            f"image = image.crop((left, top, left + {size}, top + {size}))",
        ]
    pixels = {"grey": 'np.asarray(image.convert("L"))[..., None]', "bgr": "np.asarray(image)[..., ::-1]"}
    return [
        *lines,
        f"pixels = ({pixels.get(own.channels, 'np.asarray(image)')} / 255 - {list(own.mean)}) / {list(own.std)}",
        f"inputs = pixels{'.transpose(2, 0, 1)' * (own.layout == 'nchw')}[None].astype(np.float32)",
    ]


def _decoding(model: Model) -> tuple[str, ...]:
    if model.has_boxes:
        return (
            "rows = outputs.reshape(-1, 6)",
            'rows = rows[rows[:, 4] >= np.float32(config["thresholds"])[rows[:, 5].astype(int)]]',
            "boxes, probabilities, labels = rows[:, :4], rows[:, 4], rows[:, 5].astype(int)",
        )
    logits = {
        "logits": "outputs",
        "probabilities": "np.log(outputs.clip(1e-30))",
        "sigmoid": "np.log(outputs.clip(1e-30) / (1 - outputs).clip(3e-8))",
    }
    total = "np.logaddexp(0, logits)" if model.multi_label else "np.logaddexp.reduce(logits)"
    return f"logits = {logits[model.outputs]}{_calibration(model)}", f"probabilities = np.exp(logits - {total})"


def _calibration(model: Model) -> str:
    return "" if model.temperature in (None, 1) else f" / {model.temperature}  # the temperature, which calibrates it"


def _report(model: Model) -> tuple[str, ...]:
    if model.has_boxes:
        return (
            "for box, probability, label in zip(boxes, probabilities, labels):",
            "    print(classes[label], probability, box)  # left, top, right and bottom, from 0 to 1",
        )
    if model.multi_label:
        return ("print(dict(zip(classes, probabilities.tolist())))",)
    return ("print(classes[probabilities.argmax()], probabilities.max().item())",)
