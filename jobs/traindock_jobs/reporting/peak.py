"""Measure a device's peak arithmetic speed."""

import time
from collections.abc import Callable

# Given a side and a precision: a call that multiplies two square matrices, and waits for the answer.
MatrixProduct = Callable[[int, str], Callable[[], object]]
Clock = Callable[[], float]

_LONG_ENOUGH_SECONDS = 0.01
_LARGEST_MATRIX = 8192


def matrix_tflops(product: MatrixProduct, precision: str, repeats: int, clock: Clock = time.perf_counter) -> float:
    """Return the TFLOP/s of the fastest of a few matrix products, just large enough to hide the call's overhead."""
    side = 128
    while True:
        multiply = product(side, precision)
        if min(_seconds(multiply, clock) for _ in range(2)) > _LONG_ENOUGH_SECONDS or side >= _LARGEST_MATRIX:
            best = min(_seconds(multiply, clock) for _ in range(repeats))
            return float(f"{2 * side**3 / best / 1e12:.3g}")
        side *= 2


def _seconds(call: Callable[[], object], clock: Clock) -> float:
    started = clock()
    call()
    return clock() - started
