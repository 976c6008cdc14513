"""Train the small networks in MindSpore, with the step compiled by `jit`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import nn, ops
from numpy.typing import NDArray

from traindock_core.images import normalised
from traindock_core.process.handlers import Target

from ..data.pixels import Pixels
from ..data.sampler import Indices
from ..models.small_networks import NORM_EPSILON, NORM_MOMENTUM, SMALL_NETWORKS, Conv, Floats, Layer
from .base_engine import BaseEngine
from .interface import Workload


def discover(runtime: str) -> list[str]:
    """Return the ids of the devices that MindSpore can use, GPUs first."""
    cards = 0
    with suppress(RuntimeError):  # its GPU plugin loads only beside CUDA 11
        cards = ms.device_context.gpu.device_count() if ms.device_context.gpu.is_available() else 0
    return [*(f"cuda:{i}" for i in range(cards)), "cpu"]


def open_engine(target: Target, threads: int | None) -> "MindSporeEngine":
    """Set MindSpore up on the target's device, and return its engine."""
    return MindSporeEngine(target, threads)


class MindSporeEngine(BaseEngine):
    """Implements `Engine` with MindSpore, on a CPU or a CUDA GPU."""

    def __init__(self, target: Target, threads: int | None) -> None:
        super().__init__(target, threads, discover(target.runtime), {"mindspore": ms.__version__})
        if self.id == "cpu":
            ms.set_device("CPU")
            ms.device_context.cpu.op_tuning.threads_num(self.threads)
        else:
            ms.set_device("GPU", self.index)
            ms.device_context.gpu.op_precision.conv_allow_tf32(False)
            self.name = ms.hal.get_device_name(self.index)

    def learner(self, workload: Workload) -> "MindSporeLearner":
        return MindSporeLearner(workload)

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        matrix = ms.Tensor(np.random.default_rng(0).standard_normal((side, side), np.float32))
        return lambda: float(ops.matmul(matrix, matrix)[0, 0])

    def take_peak_memory(self) -> int:
        if self.id == "cpu":
            return super().take_peak_memory()
        peak = int(ms.runtime.max_memory_allocated())
        ms.runtime.reset_peak_memory_stats()
        return peak

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, MemoryError) or "memory not enough" in str(error).lower()


class MindSporeLearner:
    """Implements `Learner` with a small network and Adam in MindSpore."""

    def __init__(self, work: Workload) -> None:
        self._labels = work.labels.astype(np.int32)
        layers = SMALL_NETWORKS[work.backbone.name].layers(work.classes, work.seed)
        self._model = model = nn.SequentialCell([one for pair in layers for one in _build_layers(*pair)])
        optimizer = nn.Adam(model.trainable_params())
        loss_of = nn.SoftmaxCrossEntropyWithLogits(sparse=True, reduction="mean")
        gradients_of = ms.value_and_grad(nn.WithLossCell(model, loss_of), None, optimizer.parameters)

        def train(inputs: Any, labels: Any) -> Any:
            loss, gradients = gradients_of(inputs, labels)
            optimizer(gradients)
            return loss

        self._train, self._rate = ms.jit(train), optimizer.learning_rate

    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        self._model.set_train(True)
        ops.assign(self._rate, ms.Tensor(rate, ms.float32))
        loss = self._train(ms.Tensor(normalised(pixels)), ms.Tensor(self._labels[positions]))
        self._model[-1].bias.asnumpy()  # it has no call that waits for a CPU
        return float(loss)

    def predict(self, pixels: Pixels) -> NDArray[np.int64]:
        self._model.set_train(False)
        return np.asarray(self._model(ms.Tensor(normalised(pixels))).asnumpy().argmax(1))


def _build_layers(layer: Layer, weights: Floats | None) -> list[Any]:
    if isinstance(layer, str):
        average = [nn.AdaptiveAvgPool2d(1), nn.Flatten()]
        return {"halve": [nn.MaxPool2d(2, 2)], "flatten": [nn.Flatten()], "average": average}[layer]
    first = {"weight_init": ms.Tensor(weights), "bias_init": "zeros"}
    if not isinstance(layer, Conv):
        return [nn.Dense(layer.inputs, layer.outputs, activation="relu" if layer.relu else None, **first)]
    sizes = (layer.inputs, layer.outputs, layer.side)
    if not layer.norm:
        return [nn.Conv2d(*sizes, pad_mode="valid", has_bias=True, **first), nn.ReLU()]
    norm = nn.BatchNorm2d(layer.outputs, NORM_EPSILON, 1 - NORM_MOMENTUM)
    return [nn.Conv2d(*sizes, pad_mode="same", weight_init=first["weight_init"]), norm, nn.ReLU()]
