"""Quantize a model to INT8 with NNCF, by recipes that go from the fastest model to the most accurate."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import nncf
import numpy as np
import onnx
from nncf.quantization.advanced_parameters import AdvancedAccuracyRestorerParameters

from traindock_core.entities import ONNX

from ..evaluation.samples import Samples
from ..models.openvino_models import read_model, save_model
from ..models.runners import Inputs, onnx_session
from ..tasks import Objective

nncf.set_log_level(logging.ERROR)

_IMAGES_TO_RANK_ON = 32
_WEIGHTED = ("Convolution", "GroupConvolution", "Conv", "Gemm", "MatMul")
_OF_TRANSFORMERS = ("MVN", "ScaledDotProductAttention", "LayerNormalization")


@dataclass(frozen=True, kw_only=True)
class _Graph:
    """This is a model in the form that NNCF takes for one engine."""

    model: Any
    operations: list[tuple[str, str]]  # the name and the type of each, in order
    batch_size: int
    feed: Callable[[Inputs], Any] = lambda inputs: inputs
    open: Callable[[Any], Callable[[Any], Any]] = lambda compiled: compiled  # what NNCF gives to be validated
    save: Callable[[Any, Path], None]


def _for_openvino(file: Path) -> _Graph:
    model = read_model(file)
    batch = model.input(0).partial_shape[0]
    return _Graph(
        model=model,
        operations=[(one.get_friendly_name(), one.get_type_name()) for one in model.get_ordered_ops()],
        batch_size=batch.get_length() if batch.is_static else 1,
        save=partial(save_model, half=False),
    )


def _for_onnxruntime(file: Path, threads: int) -> _Graph:
    model = onnx.load(file)
    for number, node in enumerate(model.graph.node):
        node.name = node.name or f"node_{number}"
    source = model.graph.input[0]
    return _Graph(
        model=model,
        operations=[(node.name, node.op_type) for node in model.graph.node],
        batch_size=source.type.tensor_type.shape.dim[0].dim_value or 1,
        feed=lambda inputs: {source.name: inputs},
        open=lambda graph: partial(onnx_session(graph.SerializeToString(), threads).run, None),
        save=lambda graph, folder: onnx.save(graph, folder / ONNX),
    )


def int8_recipes(
    file: Path,
    engine: str,
    calibration: Samples,
    validation: Samples,
    objective: Objective,
    device: str,
    max_drop: float,
    check_deadline: Callable[[], None],
) -> Iterator[tuple[str, Callable[[Path], None]]]:
    """Yield each recipe's name, and a call that writes its model into a folder. Each is made only when asked for.

    `check_deadline` is called for every image that NNCF takes, and raises to end the search.
    """
    graph = _for_openvino(file) if engine == "openvino" else _for_onnxruntime(file, calibration.threads)
    model = graph.model

    def as_batch(samples: Samples, position: int) -> Any:
        check_deadline()
        return graph.feed(np.repeat(samples.input(position), graph.batch_size, 0))

    def main_metric(candidate: Any, positions: Iterable[int]) -> float:
        run, chosen = graph.open(candidate), list(positions)
        outputs = (np.array(run(as_batch(validation, at))[0][:1]).reshape(1, -1) for at in chosen)
        labels = validation.split.labels[chosen]
        return objective.score(outputs, labels).value  # which depends only on the outputs' order

    def dataset(samples: Samples) -> Any:
        return nncf.Dataset(range(len(samples.split)), lambda position: as_batch(samples, position))

    common: dict[str, Any] = {
        "subset_size": len(calibration.split),
        "target_device": nncf.TargetDevice[device.partition(".")[0]],
    }
    if any(kind in _OF_TRANSFORMERS for _, kind in graph.operations):
        common["model_type"] = nncf.ModelType.TRANSFORMER
    yield "every layer", partial(graph.save, nncf.quantize(model, dataset(calibration), **common))

    # Next to the pixels, a few channels can be far larger than the rest, which one scale for all then drowns.
    common["ignored_scope"] = nncf.IgnoredScope(names=_first_layers(graph), validate=False)
    quantized = nncf.quantize(model, dataset(calibration), **common)
    yield "the first layers left in floating point", partial(graph.save, quantized)

    restoring = AdvancedAccuracyRestorerParameters(ranking_subset_size=_IMAGES_TO_RANK_ON, num_ranking_workers=1)
    quantized = nncf.quantize_with_accuracy_control(
        model,
        dataset(calibration),
        dataset(validation),
        main_metric,
        max_drop=max_drop,
        advanced_accuracy_restorer_parameters=restoring,
        **common,
    )
    yield "the first and the most sensitive layers left in floating point", partial(graph.save, quantized)


def _first_layers(graph: _Graph) -> list[str]:
    """Return the names of the first tenth of the layers with weights, and of all operations between them.

    In a ResNet, that is the stem and one block.
    """
    operations = [(name, kind) for name, kind in graph.operations if kind not in ("Constant", "Parameter")]
    weighted = [at for at, (_, kind) in enumerate(operations) if kind in _WEIGHTED]
    end = weighted[max(1, len(weighted) // 10)] if len(weighted) > 1 else 0
    return [name for name, _ in operations[:end]]
