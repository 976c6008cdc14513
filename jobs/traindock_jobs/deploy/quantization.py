"""Quantize a model to INT8 with NNCF, by recipes that go from the fastest model to the most accurate."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import nncf
import numpy as np
from nncf.quantization.advanced_parameters import AdvancedAccuracyRestorerParameters

from ..evaluation.samples import Samples
from ..models.runners import Inputs
from ..objectives.single_label import predicted_labels

nncf.set_log_level(logging.ERROR)

_IMAGES_TO_RANK_ON = 32
_WEIGHTED = ("Convolution", "GroupConvolution", "MatMul")


def int8_recipes(
    model: Any,
    calibration: Samples,
    validation: Samples,
    device: str,
    max_drop: float,
    check_deadline: Callable[[], None],
) -> Iterator[tuple[str, Any]]:
    """Yield each recipe's name and quantized model, making each only when it is asked for.

    `check_deadline` is called for every image that NNCF takes, and raises to end the search.
    """
    batch = model.input(0).partial_shape[0]

    def as_batch(samples: Samples, position: int) -> Inputs:
        check_deadline()
        return np.repeat(samples.input(position), batch.get_length() if batch.is_static else 1, 0)

    def top1(compiled: Any, positions: Iterable[int]) -> float:
        answers = {
            at: predicted_labels(compiled(as_batch(validation, at))[0][:1].reshape(1, -1))[0] for at in positions
        }
        return float(np.mean([answer == validation.split.labels[at] for at, answer in answers.items()]))

    def dataset(samples: Samples) -> Any:
        return nncf.Dataset(range(len(samples.split)), lambda position: as_batch(samples, position))

    common: dict[str, Any] = {
        "subset_size": len(calibration.split),
        "target_device": nncf.TargetDevice[device.partition(".")[0]],
    }
    if any(one.get_type_name() in ("MVN", "ScaledDotProductAttention") for one in model.get_ops()):
        common["model_type"] = nncf.ModelType.TRANSFORMER
    yield "every layer", nncf.quantize(model, dataset(calibration), **common)

    # Next to the pixels, a few channels can be far larger than the rest, which one scale for all then drowns.
    common["ignored_scope"] = nncf.IgnoredScope(names=_first_layers(model), validate=False)
    yield "the first layers left in floating point", nncf.quantize(model, dataset(calibration), **common)

    restoring = AdvancedAccuracyRestorerParameters(ranking_subset_size=_IMAGES_TO_RANK_ON, num_ranking_workers=1)
    yield (
        "the first and the most sensitive layers left in floating point",
        nncf.quantize_with_accuracy_control(
            model,
            dataset(calibration),
            dataset(validation),
            top1,
            max_drop=max_drop,
            advanced_accuracy_restorer_parameters=restoring,
            **common,
        ),
    )


def _first_layers(model: Any) -> list[str]:
    """Return the names of the first tenth of the layers with weights, and of all operations between them.

    In a ResNet, that is the stem and one block.
    """
    operations = [one for one in model.get_ordered_ops() if one.get_type_name() not in ("Constant", "Parameter")]
    weighted = [at for at, one in enumerate(operations) if one.get_type_name() in _WEIGHTED]
    end = weighted[max(1, len(weighted) // 10)] if len(weighted) > 1 else 0
    return [one.get_friendly_name() for one in operations[:end]]
