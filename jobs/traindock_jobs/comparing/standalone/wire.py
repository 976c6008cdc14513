"""Send values between two Pythons that have different versions of NumPy."""

import pickle
from typing import IO, Any

import numpy as np


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):  # NumPy's own pickles name private modules, which differ between versions
            return np.ndarray, (value.shape, value.dtype.str, bytearray(value.tobytes()))
        return NotImplemented


def send(stream: IO[bytes], value: object) -> None:
    """Write a value for `pickle.load`."""
    _Pickler(stream, protocol=5).dump(value)
    stream.flush()
