"""Prints the operations of a network on a card that the real plugin has no kernel for. It needs no card.

It runs in the engine's own environment, and reads the arguments of `Network` from standard input.
"""

import json
import pickle
import sys

import tensorflow as tf
from standalone.tensorflow_calls import Network
from tensorflow.python.framework.kernels import get_registered_kernels_for_op


def has_kernel(operation):
    def accepts(constraint):
        given = operation.node_def.attr[constraint.name]
        return set(given.list.type or [given.type]) <= set(constraint.allowed_values.list.type)

    kernels = get_registered_kernels_for_op(operation.type).kernel
    return any(one.device_type in ("GPU", "DEFAULT") and all(map(accepts, one.constraint)) for one in kernels)


def lacking(function):
    operations = function.get_concrete_function().graph.get_operations()
    return sorted({one.type for one in operations if one.type != "Placeholder" and not has_kernel(one)})


if __name__ == "__main__":
    network = Network("GPU:0", *pickle.load(sys.stdin.buffer))
    text = tf.function(tf.strings.as_string, input_signature=[tf.TensorSpec((), tf.float32)])
    print(json.dumps({"step": lacking(network._step), "predict": lacking(network._predict), "text": lacking(text)}))
