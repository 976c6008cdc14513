from typing import Literal

SweepRequestOptimizer = Literal["adam", "adamw", "auto", "sgd"]

SWEEP_REQUEST_OPTIMIZER_VALUES: set[SweepRequestOptimizer] = {
    "adam",
    "adamw",
    "auto",
    "sgd",
}


def check_sweep_request_optimizer(value: str) -> SweepRequestOptimizer:
    if value in SWEEP_REQUEST_OPTIMIZER_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_OPTIMIZER_VALUES!r}")
