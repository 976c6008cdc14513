"""Make all the calls to TensorFlow, in a way that works from 2.10 with Keras 2 to the newest with Keras 3."""

import os
import platform
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

# A class in `keras.layers`, its options, and its initial kernel if it has one.
KerasLayer = tuple[str, dict[str, Any], NDArray[np.float32] | None]


def count_cards() -> int:
    """Return how many GPUs TensorFlow finds."""
    return len(tf.config.list_physical_devices("GPU"))


def versions(*packages: str) -> dict[str, str]:
    """Return the versions of Python, NumPy, TensorFlow and these packages."""
    usual = {"python": platform.python_version(), "numpy": np.__version__, "tensorflow": tf.__version__}
    return usual | {name: version(name) for name in packages}


def process_id() -> int:
    """Return this process's id. On Windows, a virtual environment's `python` is only its launcher."""
    return os.getpid()


def use_device(card: int | None, threads: int) -> str | None:
    """Make one card visible, or none for the CPU. Return the card's name, if TensorFlow knows it."""
    cards = [] if card is None else [tf.config.list_physical_devices("GPU")[card]]
    tf.config.set_visible_devices(cards, "GPU")
    tf.config.experimental.enable_tensor_float_32_execution(False)
    tf.config.threading.set_intra_op_parallelism_threads(threads)
    if not cards:
        return None
    tf.config.experimental.set_memory_growth(cards[0], True)
    name: str | None = tf.config.experimental.get_device_details(cards[0]).get("device_name")
    return name


def forbid_fallback() -> None:
    """Make an operation fail if its device cannot run it. By default, TensorFlow silently moves it to the CPU."""
    tf.config.set_soft_device_placement(False)


def take_peak_card_memory() -> int:
    """Return the most bytes in use on the card since the last call."""
    peak = int(tf.config.experimental.get_memory_info("GPU:0")["peak"])
    tf.config.experimental.reset_memory_stats("GPU:0")
    return peak


class MatrixProduct:
    """A square matrix on a device, to multiply by itself."""

    def __init__(self, device: str, side: int) -> None:
        self._device = device
        with tf.device(device):
            self._matrix = tf.identity(np.random.default_rng(0).standard_normal((side, side), np.float32))

    def multiply(self) -> float:
        """Multiply, and wait for the answer."""
        with tf.device(self._device):
            product = tf.matmul(self._matrix, self._matrix)
        return float(product[0, 0])


class Network:
    """A Keras model and Adam on a device, with the step traced once by `tf.function`."""

    def __init__(
        self, device: str, layers: Sequence[KerasLayer], side: int, mean: Sequence[float], std: Sequence[float]
    ) -> None:
        self._device, self._mean, self._std = device, mean, std
        self._model = keras.Sequential([keras.Input((side, side, 3)), *(_build_layer(*one) for one in layers)])
        self._optimizer = keras.optimizers.Adam(epsilon=1e-8)
        if hasattr(self._optimizer, "build"):  # Keras 2 makes Adam's state in the first step
            self._optimizer.build(self._model.trainable_variables)
        # With the batch's size left open, so that an epoch's short last batch is not traced again.
        batch = tf.TensorSpec((None, side, side, 3), tf.uint8)
        signature = [batch, tf.TensorSpec((None,), tf.int64), tf.TensorSpec((), tf.float32)]
        self._step = tf.function(self._train, input_signature=signature, autograph=False)  # 2.10's lacks zip's `strict`
        self._predict = tf.function(lambda pixels: tf.argmax(self._logits(pixels, False), 1), input_signature=[batch])

    def step(self, pixels: NDArray[np.uint8], labels: NDArray[np.int64], rate: float) -> float:
        """Train on one batch, and return its loss once the device has finished the whole step."""
        loss = self._step(pixels, labels, np.float32(rate))
        if self._device != "CPU:0":  # on a CPU, the call has returned only when all was done
            self._model.layers[-1].bias.numpy()  # a card's queue runs in order, and DirectML waits only for a copy
        return float(loss)

    def predict(self, pixels: NDArray[np.uint8]) -> NDArray[np.int64]:
        """Return the likeliest class of each image."""
        return np.asarray(self._predict(pixels))

    def _train(self, pixels: Any, labels: Any, rate: Any) -> Any:
        with tf.device(self._device):
            with tf.GradientTape() as tape:
                # The function in `tf.nn` adds an assertion, whose text no card can hold.
                logits = self._logits(pixels, True)
                loss = tf.reduce_mean(tf.raw_ops.SparseSoftmaxCrossEntropyWithLogits(features=logits, labels=labels)[0])
            variables = self._model.trainable_variables
            self._optimizer.learning_rate.assign(rate)
            self._optimizer.apply_gradients(zip(tape.gradient(loss, variables), variables, strict=True))
            return loss

    def _logits(self, pixels: Any, training: bool) -> Any:
        return self._model((tf.cast(pixels, tf.float32) / 255 - self._mean) / self._std, training=training)


def _build_layer(name: str, options: dict[str, Any], kernel: NDArray[np.float32] | None) -> Any:
    first = {} if kernel is None else {"kernel_initializer": lambda shape, dtype: tf.constant(kernel)}
    return getattr(keras.layers, name)(**options, **first)
