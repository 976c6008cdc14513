"""Export a model for LiteRT with Google's converter, and run it on Google's runtime."""

import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from traindock_core.entities import CONFIG, TFLITE
from traindock_core.images import preprocess_image
from traindock_core.kinds import ExportSpec

from ..models.config import read_config
from ..models.runners import Inputs, TappedRunner, logits_from, with_fixed_batch_size
from .app_model import AppModel, converting, describe_for_apps
from .converters import use_converter
from .interface import ONLY_WEIGHTS, ExportSource, Recipe
from .litert_metadata import LABELS, with_metadata

_INPUT = "images"
_WEIGHTED = ("CONV_2D", "FULLY_CONNECTED")  # depthwise layers have few weights, and lose most by rounding


class _FromPixels(nn.Module):
    """Takes (1, height, width, 3). The converter keeps that layout through the whole network."""

    def __init__(self, model: AppModel, *, is_bgr: bool) -> None:
        super().__init__()
        self.model, self._is_bgr = model, is_bgr

    def forward(self, images: Tensor) -> dict[str, Tensor]:
        pixels = images.float().flip(3) if self._is_bgr else images.float()
        return {"probabilities": self.model(pixels.permute(0, 3, 1, 2))}


def recipes(source: ExportSource, spec: ExportSpec, tick: Callable[[], None]) -> list[Recipe]:
    """Return the recipes. A model whose weights are rounded already needs only the one that then loses nothing."""
    use_converter("litert")
    export = _Export(source, spec)
    only_weights = partial(export.write, export.with_small_weights)
    if spec.precision != "int8":
        return [(f"weights in {spec.precision}", only_weights)]
    if _has_rounded_weights(read_config(source.file.parent).get("provenance")):
        return [(ONLY_WEIGHTS, only_weights)]
    return [("every layer", partial(export.write, export.with_int8_arithmetic)), (ONLY_WEIGHTS, only_weights)]


def _has_rounded_weights(provenance: Any) -> bool:
    """Return whether the job that trained a model, or the one that it is a copy of, has rounded its weights."""
    if not isinstance(provenance, dict):
        return False
    plan = provenance.get("plan")
    return bool(plan.get("int8_weights")) if isinstance(plan, dict) else _has_rounded_weights(provenance.get("parent"))


@dataclass(frozen=True)
class _Export:
    source: ExportSource
    spec: ExportSpec

    def write(self, quantize: Callable[[bytes], bytes], folder: Path) -> None:
        """A reader of the format ignores what follows the model. So a zip can follow, as its metadata's rules ask."""
        from ai_edge_litert.interpreter import Interpreter

        model, objective = self.source.record, self.source.objective
        with converting(self.source, "LiteRT's converter"):
            content = quantize(self._in_fp32())
            content = content if self.spec.float_pixels else with_metadata(content, model.name or model.id)
            Interpreter(model_content=content).allocate_tensors()  # which fails for an operation that it lacks
        (folder / TFLITE).write_bytes(content)
        inside: dict[str, object] = {"activation": objective.activation, "temperature": objective.temperature or 1}
        inside |= {"mean": model.preprocessing.mean, "std": model.preprocessing.std}
        inside |= {"reverses_channels": (model.preprocessing.channels == "bgr") != (self.spec.float_pixels == "bgr")}
        with zipfile.ZipFile(folder / TFLITE, "a") as files:
            files.writestr(LABELS, "".join(f"{' '.join(name.splitlines())}\n" for name in model.classes))
            files.writestr(CONFIG, json.dumps(describe_for_apps(self.source) | {"inside": inside}, ensure_ascii=False))

    def with_small_weights(self, content: bytes) -> bytes:
        """Store the weights in the spec's precision. The runtime restores them as it loads the file."""
        from ai_edge_quantizer import Quantizer, algorithm_manager, qtyping

        if self.spec.precision == "fp32":
            return content
        quantizer, algorithms = Quantizer(content), algorithm_manager.AlgorithmName
        bits, algorithm = (
            (8, algorithms.MIN_MAX_UNIFORM_QUANT) if self.spec.precision == "int8" else (16, algorithms.FLOAT_CASTING)
        )
        for operation in _WEIGHTED:
            quantizer.add_weight_only_config(".*", qtyping.TFLOperationName[operation], bits, algorithm_key=algorithm)
        return bytes(quantizer.quantize(enable_progress_bar=False, enable_progress_report=False).quantized_model)

    def with_int8_arithmetic(self, content: bytes) -> bytes:
        """Quantize all but the file's input and its probabilities."""
        from ai_edge_quantizer import Quantizer, qtyping

        samples, quantizer = self.source.calibration, Quantizer(content)
        assert samples
        quantizer.add_static_config(".*", qtyping.TFLOperationName.ALL_SUPPORTED, 8, 8)
        for operation in ("INPUT", "SOFTMAX", "LOGISTIC", "OUTPUT"):
            quantizer.update_quantization_recipe(".*", qtyping.TFLOperationName[operation], algorithm_key="no_quantize")

        in_rgb = replace(samples.preprocessing, channels="rgb")
        pixels = [preprocess_image(samples.split.read(at), in_rgb) for at in range(len(samples.split))]
        ranges = quantizer.calibrate(
            {"serving_default": [{_INPUT: one[None]} for one in pixels]}, None, samples.threads
        )
        return bytes(
            quantizer.quantize(ranges, enable_progress_bar=False, enable_progress_report=False).quantized_model
        )

    def _in_fp32(self) -> bytes:
        import litert_torch

        if "litert" not in (kept := self.source.converted):
            floats = self.spec.float_pixels
            shape, dtype = (1, *self.source.record.preprocessing.shape, 3), torch.float32 if floats else torch.uint8
            module = _FromPixels(AppModel(self.source), is_bgr=floats == "bgr").eval()
            kept["litert"] = bytes(
                litert_torch.convert(module, (), {_INPUT: torch.zeros(shape, dtype=dtype)}).model_content()
            )
        return kept["litert"]


def load(file: Path, precision: str, threads: int, taps: Sequence[str], device: str) -> TappedRunner:
    """Return a runner like any other: it undoes the normalization and the calibration that the file holds."""
    use_converter("litert")
    from ai_edge_litert.interpreter import Interpreter

    with zipfile.ZipFile(file) as files:
        inside = json.loads(files.read(CONFIG))["inside"]
    signature = Interpreter(model_content=file.read_bytes(), num_threads=threads).get_signature_runner()
    dtype, outputs = (
        signature.get_input_details()[_INPUT]["dtype"],
        "probabilities" if inside["activation"] == "Softmax" else "sigmoid",
    )
    mean, std = (255 * np.array(inside[name], np.float32)[:, None, None] for name in ("mean", "std"))

    def run(inputs: Inputs) -> list[Inputs]:
        pixels = np.rint(inputs * std + mean).astype(dtype)[:, :: -1 if inside["reverses_channels"] else 1]
        probabilities = signature(**{_INPUT: np.ascontiguousarray(pixels.transpose(0, 2, 3, 1))})["probabilities"]
        return [logits_from(probabilities, outputs) * inside["temperature"]]

    return with_fixed_batch_size(run, 1)
