"""Train the small networks in Keras, whichever process TensorFlow runs in."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from traindock_core.preprocessing import MEAN, STD
from traindock_core.process.handlers import Target

from ..data.pixels import Pixels
from ..data.sampler import Indices
from ..host import take_peak_resident_memory
from ..models.small_networks import NORM_EPSILON, NORM_MOMENTUM, SMALL_NETWORKS, Conv, Floats, Layer
from .base_engine import BaseEngine
from .interface import Workload

if TYPE_CHECKING:
    from .standalone.tensorflow_calls import KerasLayer, Network


def device_ids(kind: str, cards: int) -> list[str]:
    """Return the ids of so many cards of a kind, and then the CPU's."""
    return [*(f"{kind}:{i}" for i in range(cards)), "cpu"]


class KerasEngine(BaseEngine):
    """The base of the TensorFlow engines. `calls` is the module `tensorflow_calls`, here or in another process."""

    def __init__(
        self, target: Target, threads: int | None, calls: Any, kind: str, packages: Sequence[str] = ()
    ) -> None:
        super().__init__(target, threads, device_ids(kind, calls.count_cards()), calls.versions(*packages))
        self._calls, self._device = calls, "CPU:0" if self.id == "cpu" else "GPU:0"
        self.name = calls.use_device(None if self.id == "cpu" else self.index, self.threads) or self.name

    def learner(self, workload: Workload) -> "KerasLearner":
        layers = SMALL_NETWORKS[workload.backbone.name].layers(workload.classes, workload.seed)
        in_keras = [one for pair in layers for one in _keras_layers(*pair)]
        network = self._calls.Network(self._device, in_keras, workload.plan.image_size, MEAN, STD)
        return KerasLearner(network, workload.labels)

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        multiply: Callable[[], object] = self._calls.MatrixProduct(self._device, side).multiply
        return multiply

    def take_peak_memory(self) -> int:
        if self.id == "cpu":
            return take_peak_resident_memory(self._calls.process_id())
        return int(self._calls.take_peak_card_memory())


class KerasLearner:
    """Implements `Learner` with a Keras network."""

    def __init__(self, network: "Network", labels: NDArray[np.int64]) -> None:
        self._network, self._labels = network, labels

    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        return self._network.step(pixels, self._labels[positions], float(rate))

    def predict(self, pixels: Pixels) -> NDArray[np.int64]:
        return self._network.predict(pixels)


def _keras_layers(layer: Layer, weights: Floats | None) -> list["KerasLayer"]:
    if layer == "flatten":
        return [("Permute", {"dims": (3, 1, 2)}, None), ("Flatten", {}, None)]  # channels come last here
    if isinstance(layer, str) or weights is None:
        return [("MaxPool2D", {"pool_size": 2}, None) if layer == "halve" else ("GlobalAvgPool2D", {}, None)]
    if not isinstance(layer, Conv):
        return [("Dense", {"units": layer.outputs, "activation": "relu" if layer.relu else None}, weights.T)]
    sizes, kernel = {"filters": layer.outputs, "kernel_size": layer.side}, weights.transpose(2, 3, 1, 0)
    if not layer.norm:
        return [("Conv2D", {**sizes, "activation": "relu"}, kernel)]
    return [
        ("Conv2D", {**sizes, "padding": "same", "use_bias": False}, kernel),
        ("BatchNormalization", {"momentum": 1 - NORM_MOMENTUM, "epsilon": NORM_EPSILON}, None),
        ("ReLU", {}, None),
    ]
