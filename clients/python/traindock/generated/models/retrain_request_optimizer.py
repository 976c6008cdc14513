from typing import Literal

RetrainRequestOptimizer = Literal["adam", "adamw", "auto", "sgd"]

RETRAIN_REQUEST_OPTIMIZER_VALUES: set[RetrainRequestOptimizer] = {
    "adam",
    "adamw",
    "auto",
    "sgd",
}


def check_retrain_request_optimizer(value: str) -> RetrainRequestOptimizer:
    if value in RETRAIN_REQUEST_OPTIMIZER_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_OPTIMIZER_VALUES!r}")
