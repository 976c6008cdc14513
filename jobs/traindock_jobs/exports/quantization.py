"""Quantize a model to INT8 with NNCF, by recipes that go from the fastest model to the most accurate."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import nncf
import numpy as np
from nncf.quantization.advanced_parameters import AdvancedAccuracyRestorerParameters

from traindock_core.kinds import OptimizeSpec

from ..evaluation.samples import Samples
from ..models.runners import Inputs
from .interface import UNQUANTIZED_NODES, ExportSource, Recipe

nncf.set_log_level(logging.ERROR)

_IMAGES_TO_RANK_ON = 32
_WEIGHTED = ("Convolution", "GroupConvolution", "Conv", "Gemm", "MatMul")
_OF_TRANSFORMERS = ("MVN", "ScaledDotProductAttention", "LayerNormalization")


@dataclass(frozen=True, kw_only=True)
class Quantizable:
    """A model in the form that NNCF takes for one engine."""

    model: Any
    operations: list[tuple[str, str]]  # the name and the type of each, in order
    batch_size: int
    feed: Callable[[Inputs], Any] = lambda inputs: inputs
    open: Callable[[Any], Callable[[Any], Any]] = lambda compiled: compiled  # what NNCF gives to be validated
    save: Callable[[Any, Path], None]


def int8_recipes(
    graph: Quantizable, source: ExportSource, spec: OptimizeSpec, tick: Callable[[], None]
) -> list[Recipe]:
    """Return the recipes that compute in int8. `tick` is called at every image."""
    model, calibration, validation = graph.model, source.calibration, source.validation
    assert calibration
    assert validation

    def as_batch(samples: Samples, position: int) -> Any:
        tick()
        return graph.feed(np.repeat(samples.input(position), graph.batch_size, 0))

    def main_metric(candidate: Any, positions: Iterable[int]) -> float:
        run, chosen = graph.open(candidate), list(positions)
        outputs = (np.array(run(as_batch(validation, at))[0][:1]).reshape(1, -1) for at in chosen)
        labels = validation.split.labels[chosen]
        return source.objective.score(outputs, labels).value  # which depends only on the outputs' order

    def dataset(samples: Samples) -> Any:
        return nncf.Dataset(range(len(samples.split)), lambda position: as_batch(samples, position))

    common: dict[str, Any] = {
        "subset_size": len(calibration.split),
        "target_device": nncf.TargetDevice[spec.inference_device.partition(".")[0]],
    }
    if any(kind in _OF_TRANSFORMERS for _, kind in graph.operations):
        common["model_type"] = nncf.ModelType.TRANSFORMER
    spared = _spared(graph)
    # Next to the pixels, a few channels can be far larger than the rest, which one scale for all then drowns.
    usual, careful = (nncf.IgnoredScope(names=one, validate=False) for one in (spared, spared + _first_layers(graph)))

    def quantize(ignored: Any, folder: Path) -> None:
        graph.save(nncf.quantize(model, dataset(calibration), ignored_scope=ignored, **common), folder)

    def quantize_within_bound(folder: Path) -> None:
        restoring = AdvancedAccuracyRestorerParameters(ranking_subset_size=_IMAGES_TO_RANK_ON, num_ranking_workers=1)
        quantized = nncf.quantize_with_accuracy_control(
            model,
            dataset(calibration),
            dataset(validation),
            main_metric,
            max_drop=spec.max_accuracy_drop,
            advanced_accuracy_restorer_parameters=restoring,
            ignored_scope=careful,
            **common,
        )
        graph.save(quantized, folder)

    return [
        ("every layer", partial(quantize, usual)),
        ("the first layers left in floating point", partial(quantize, careful)),
        ("the first and the most sensitive layers left in floating point", quantize_within_bound),
    ]


def with_int8_weights(graph: Quantizable) -> Any:
    """Return a copy of an OpenVINO model that stores its weights in int8."""
    spared = nncf.IgnoredScope(names=_spared(graph), validate=False)
    return nncf.compress_weights(graph.model.clone(), mode=nncf.CompressWeightsMode.INT8_ASYM, ignored_scope=spared)


def _spared(graph: Quantizable) -> list[str]:
    return [name for name, _ in graph.operations if name.startswith(UNQUANTIZED_NODES)]


def _first_layers(graph: Quantizable) -> list[str]:
    """Return the names of the first tenth of the layers with weights, and of all operations between them.

    In a ResNet, that is the stem and one block.
    """
    operations = [(name, kind) for name, kind in graph.operations if kind not in ("Constant", "Parameter")]
    weighted = [at for at, (_, kind) in enumerate(operations) if kind in _WEIGHTED]
    end = weighted[max(1, len(weighted) // 10)] if len(weighted) > 1 else 0
    return [name for name, _ in operations[:end]]
