"""Describe the small from-scratch networks as data, so that every framework builds them with the same weights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from traindock_core.images import normalised

Floats = NDArray[np.float32]
NORM_EPSILON = 1e-5
NORM_MOMENTUM = 0.1


@dataclass(frozen=True)
class Conv:
    """A convolution followed by ReLU. With `norm`, it is padded, has no bias, and has batch norm before the ReLU."""

    inputs: int
    outputs: int
    side: int
    norm: bool = False

    @property
    def padding(self) -> int:
        return self.side // 2 if self.norm else 0


@dataclass(frozen=True)
class Dense:
    """A fully connected layer, followed by ReLU if `relu` is set."""

    inputs: int
    outputs: int
    relu: bool = True


# `halve` is a 2×2 max pool, `flatten` goes channel by channel, and `average` is over the whole picture.
Layer = Conv | Dense | Literal["halve", "flatten", "average"]


@dataclass(frozen=True)
class SmallNetwork:
    """A network's layers up to its classifier, which takes `features` inputs. `last` is its last stage."""

    early: tuple[Layer, ...]
    last: tuple[Layer, ...]
    features: int

    def layers(self, classes: int, seed: int) -> Iterator[tuple[Layer, Floats | None]]:
        """Yield each layer with its initial weights, in torch's order of axes. Biases start at zero."""
        random = np.random.default_rng(seed)
        for layer in (*self.early, *self.last, Dense(self.features, classes, relu=False)):
            if isinstance(layer, str):
                yield layer, None
                continue
            shape = (layer.outputs, layer.inputs, *((layer.side,) * 2 if isinstance(layer, Conv) else ()))
            gain = 2 if isinstance(layer, Conv) or layer.relu else 1
            yield layer, (random.standard_normal(shape) * math.sqrt(gain / math.prod(shape[1:]))).astype(np.float32)

    def first_loss(self, pixels: NDArray[np.uint8], labels: NDArray[np.int64], classes: int, seed: int) -> float:
        """Compute the first training step's loss in plain NumPy. Every framework and device must match it."""
        values = normalised(pixels).astype(np.float64)
        for layer, weights in self.layers(classes, seed):
            if weights is None:
                values = _pool_or_flatten(values, layer)
            elif isinstance(layer, Conv):
                values = np.maximum(_convolve(values, layer, weights), 0)
            elif isinstance(layer, Dense):
                values = np.maximum(values @ weights.T, 0 if layer.relu else -np.inf)
        return float(np.mean(np.log(np.exp(values).sum(1)) - values[np.arange(len(labels)), labels]))


def _convolve(values: NDArray[np.float64], layer: Conv, weights: Floats) -> NDArray[np.float64]:
    padded = np.pad(values, [(0, 0), (0, 0), *[(layer.padding,) * 2] * 2])
    windows = sliding_window_view(padded, (layer.side,) * 2, axis=(2, 3))
    values = np.einsum("nchwij,ocij->nohw", windows, weights, optimize=True)
    if layer.norm:
        axes = (0, 2, 3)
        values -= values.mean(axes, keepdims=True)
        values /= np.sqrt(values.var(axes, keepdims=True) + NORM_EPSILON)
    return np.asarray(values)


def _pool_or_flatten(values: NDArray[np.float64], layer: Layer) -> NDArray[np.float64]:
    count, channels, height, width = values.shape
    if layer == "halve":
        return np.asarray(values.reshape(count, channels, height // 2, 2, width // 2, 2).max((3, 5)))
    return values.reshape(count, -1) if layer == "flatten" else np.mean(values, (2, 3))


def _conv_pair(inputs: int, outputs: int) -> tuple[Layer, ...]:
    return Conv(inputs, outputs, 3, norm=True), Conv(outputs, outputs, 3, norm=True)


SMALL_NETWORKS = {
    "lenet5": SmallNetwork(
        early=(Conv(3, 6, 5), "halve", Conv(6, 16, 5), "halve"),
        last=("flatten", Dense(400, 120), Dense(120, 84)),
        features=84,
    ),
    "cnn6": SmallNetwork(
        early=(*_conv_pair(3, 32), "halve", *_conv_pair(32, 64), "halve"),
        last=(*_conv_pair(64, 128), "average"),
        features=128,
    ),
}
