from typing import Literal

RetrainRequestStrategy = Literal["auto", "full", "head", "top"]

RETRAIN_REQUEST_STRATEGY_VALUES: set[RetrainRequestStrategy] = {
    "auto",
    "full",
    "head",
    "top",
}


def check_retrain_request_strategy(value: str) -> RetrainRequestStrategy:
    if value in RETRAIN_REQUEST_STRATEGY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_STRATEGY_VALUES!r}")
