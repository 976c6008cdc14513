"""Run the Keras engine on this environment's TensorFlow."""

import sys

import tensorflow as tf

from traindock_core.process.handlers import Target

from .keras_engine import KerasEngine, device_ids
from .standalone import tensorflow_calls

_KIND = "mps" if sys.platform == "darwin" else "cuda"


def discover(runtime: str) -> list[str]:
    """Return the ids of the devices that TensorFlow can use, GPUs first."""
    return device_ids(_KIND, tensorflow_calls.count_cards())


def open_engine(target: Target, threads: int | None) -> "TensorFlowEngine":
    """Set TensorFlow up on the target's device, and return its engine."""
    return TensorFlowEngine(target, threads, tensorflow_calls, _KIND)


class TensorFlowEngine(KerasEngine):
    """Implements `Engine` with TensorFlow, on a CPU or one GPU."""

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, tf.errors.ResourceExhaustedError | MemoryError)
