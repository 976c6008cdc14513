"""Export a model for Core ML with Apple's converter. Only Apple's systems can run the result."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from traindock_core.entities import MLPACKAGE
from traindock_core.kinds import ExportSpec

from .app_model import AppModel, converting, describe_for_apps
from .converters import use_converter
from .interface import ExportSource, Recipe


def recipes(source: ExportSource, spec: ExportSpec, tick: Callable[[], None]) -> list[Recipe]:
    """Return the one recipe."""
    use_converter("coreml")
    return [(f"weights and arithmetic in {spec.precision}", partial(_write, source, spec.precision))]


def _write(source: ExportSource, precision: str, folder: Path) -> None:
    """As a classifier, it gives Vision the classes' names with their probabilities."""
    model, package = source.record, folder / Path(MLPACKAGE).stem
    with converting(source, "Core ML's converter"):
        import coremltools as ct

        pixels = torch.zeros(1, 3, *model.preprocessing.shape)
        converted = ct.convert(
            torch.export.export(AppModel(source).eval(), (pixels,)).run_decompositions({}),
            inputs=[ct.ImageType("image", pixels.shape, color_layout=ct.colorlayout.RGB)],
            classifier_config=ct.ClassifierConfig(list(model.classes)),
            minimum_deployment_target=ct.target.iOS15,
            compute_precision=ct.precision.FLOAT16 if precision == "fp16" else ct.precision.FLOAT32,
            skip_model_load=True,
        )
        converted.user_defined_metadata.update(describe_for_apps(source))
        converted.save(str(package))
    shutil.make_archive(str(package), "zip", folder, package.name)
