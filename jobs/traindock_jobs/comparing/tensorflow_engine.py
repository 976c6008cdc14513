"""Train the small networks in TensorFlow, with the step traced once by `tf.function`."""

import sys
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from traindock_core.preprocessing import MEAN, STD
from traindock_core.process.handlers import Target

from ..data.pixels import Pixels
from ..data.sampler import Indices
from ..models.small_networks import NORM_EPSILON, NORM_MOMENTUM, SMALL_NETWORKS, Conv, Floats, Layer
from .base_engine import BaseEngine
from .interface import Workload


def discover(runtime: str) -> list[str]:
    """Return the ids of the devices that TensorFlow can use, GPUs first."""
    kind = "mps" if sys.platform == "darwin" else "cuda"
    return [*(f"{kind}:{i}" for i in range(len(tf.config.list_physical_devices("GPU")))), "cpu"]


def open_engine(target: Target, threads: int | None) -> "TensorFlowEngine":
    """Set TensorFlow up on the target's device, and return its engine."""
    return TensorFlowEngine(target, threads)


class TensorFlowEngine(BaseEngine):
    """Implements `Engine` with TensorFlow, on a CPU or one GPU."""

    def __init__(self, target: Target, threads: int | None) -> None:
        super().__init__(target, threads, discover(target.runtime), tf.__version__)
        # Only the chosen device is visible, so that all goes to it or the run fails.
        cards = [] if self.id == "cpu" else [tf.config.list_physical_devices("GPU")[self.index]]
        tf.config.set_visible_devices(cards, "GPU")
        for card in cards:
            tf.config.experimental.set_memory_growth(card, True)
            self.name = tf.config.experimental.get_device_details(card).get("device_name", self.name)
        tf.config.experimental.enable_tensor_float_32_execution(False)
        tf.config.threading.set_intra_op_parallelism_threads(self.threads)

    def learner(self, workload: Workload) -> "TensorFlowLearner":
        return TensorFlowLearner(workload)

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        matrix = tf.random.normal((side, side))
        return lambda: float(tf.matmul(matrix, matrix)[0, 0])

    def take_peak_memory(self) -> int:
        if self.id == "cpu":
            return super().take_peak_memory()
        peak = int(tf.config.experimental.get_memory_info("GPU:0")["peak"])
        tf.config.experimental.reset_memory_stats("GPU:0")
        return peak

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, tf.errors.ResourceExhaustedError | MemoryError)


class TensorFlowLearner:
    """Implements `Learner` with a small network and Adam in Keras."""

    def __init__(self, work: Workload) -> None:
        self._labels = work.labels
        layers = SMALL_NETWORKS[work.backbone.name].layers(work.classes, work.seed)
        side = work.plan.image_size
        self._model = keras.Sequential(
            [keras.Input((side, side, 3)), *(one for pair in layers for one in _build_layers(*pair))]
        )
        self._optimizer = keras.optimizers.Adam(epsilon=1e-8)
        self._optimizer.build(self._model.trainable_variables)
        # With the batch's size left open, so that an epoch's short last batch is not traced again.
        batch = tf.TensorSpec((None, side, side, 3), tf.uint8)
        signature = [batch, tf.TensorSpec((None,), tf.int64), tf.TensorSpec((), tf.float32)]
        self._step = tf.function(self._train, input_signature=signature)
        self._predict = tf.function(lambda pixels: tf.argmax(self._logits(pixels, False), 1), input_signature=[batch])

    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        loss = self._step(pixels, self._labels[positions], np.float32(rate))
        if tf.config.get_visible_devices("GPU"):  # on a CPU, the call has returned only when all was done
            tf.test.experimental.sync_devices()
        return float(loss)

    def predict(self, pixels: Pixels) -> NDArray[np.int64]:
        return np.asarray(self._predict(pixels))

    def _train(self, pixels: Any, labels: Any, rate: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, self._logits(pixels, True)))
        variables = self._model.trainable_variables
        self._optimizer.learning_rate.assign(rate)
        self._optimizer.apply(tape.gradient(loss, variables), variables)
        return loss

    def _logits(self, pixels: Any, training: bool) -> Any:
        return self._model((tf.cast(pixels, tf.float32) / 255 - MEAN) / STD, training=training)


def _build_layers(layer: Layer, weights: Floats | None) -> list[Any]:
    layers = keras.layers
    if isinstance(layer, str) or weights is None:
        flatten = [layers.Permute((3, 1, 2)), layers.Flatten()]  # channels come last here
        return {"halve": [layers.MaxPool2D(2)], "flatten": flatten, "average": [layers.GlobalAvgPool2D()]}[str(layer)]
    kernel = weights.transpose(2, 3, 1, 0) if isinstance(layer, Conv) else weights.T
    first = {"kernel_initializer": lambda shape, dtype: tf.constant(kernel)}
    if not isinstance(layer, Conv):
        return [layers.Dense(layer.outputs, "relu" if layer.relu else None, **first)]
    if not layer.norm:
        return [layers.Conv2D(layer.outputs, layer.side, activation="relu", **first)]
    return [
        layers.Conv2D(layer.outputs, layer.side, padding="same", use_bias=False, **first),
        layers.BatchNormalization(momentum=1 - NORM_MOMENTUM, epsilon=NORM_EPSILON),
        layers.ReLU(),
    ]
