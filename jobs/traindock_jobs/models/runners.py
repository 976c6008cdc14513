"""A runner is a function that runs a model on its engine: it takes preprocessed inputs and returns logits.

A tapped runner also returns some of the model's inner tensors, from the same forward pass.
"""

import math
import time
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..tasks import Logits

# The names of two inner tensors of every trained model: the head's input, and what is pooled to make that.
FEATURES, FEATURE_MAP = "features", "feature_map"
ANOMALY_MAP = "anomaly_map"  # which an anomaly model has in place of the second

NEAREST_TO_ONE = 3e-8  # half of the gap below 1 in float32
_FEWEST_TURNS, _MOST_TURNS, _TIMING_SECONDS = 3, 30, 2

Inputs = NDArray[np.float32]
Runner = Callable[[Inputs], Logits]
TappedRunner = Callable[[Inputs], Sequence[NDArray[np.float32]]]  # the logits come first


def with_fixed_batch_size(run: TappedRunner, size: int | None) -> TappedRunner:
    """Wrap a runner that takes only batches of `size`, so that it takes any number of images.

    A size of None means any size. Logits such as (batch, classes, 1, 1) are flattened to (batch, classes).
    """

    def padded(inputs: Inputs) -> list[NDArray[np.float32]]:
        whole = np.resize(inputs, (size, *inputs.shape[1:])) if size and size != len(inputs) else inputs
        logits, *taps = (np.asarray(tensor, np.float32) for tensor in run(whole))
        return [tensor[: len(inputs)] for tensor in (logits.reshape(len(whole), -1), *taps)]

    def runner(inputs: Inputs) -> list[NDArray[np.float32]]:
        step = size or len(inputs)
        parts = (padded(inputs[start : start + step]) for start in range(0, len(inputs), step))
        return [np.concatenate(tensors) for tensors in zip(*parts, strict=True)]

    return runner


def logits_from(values: NDArray[np.float32], outputs: str) -> Logits:
    """Return a model's output as logits. `outputs` says what it is."""
    if outputs == "sigmoid":
        return np.asarray(np.log(np.maximum(values, 1e-30)) - np.log(np.maximum(1 - values, NEAREST_TO_ONE)))
    return np.log(np.maximum(values, 1e-30)) if outputs == "probabilities" else values


def time_in_turns(runners: Sequence[Runner], inputs: Inputs) -> list[float]:
    """Return the milliseconds of each runner's quickest pass, which other work on the machine disturbs least."""
    quickest, started = [math.inf] * len(runners), time.perf_counter()
    for turn in range(_MOST_TURNS):
        for at, run in enumerate(runners):
            before = time.perf_counter()
            run(inputs)
            quickest[at] = min(quickest[at], round(1000 * (time.perf_counter() - before), 2))
        if turn >= _FEWEST_TURNS and time.perf_counter() - started > _TIMING_SECONDS:
            break
    return quickest
