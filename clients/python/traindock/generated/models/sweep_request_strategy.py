from typing import Literal

SweepRequestStrategy = Literal["auto", "full", "head", "top"]

SWEEP_REQUEST_STRATEGY_VALUES: set[SweepRequestStrategy] = {
    "auto",
    "full",
    "head",
    "top",
}


def check_sweep_request_strategy(value: str) -> SweepRequestStrategy:
    if value in SWEEP_REQUEST_STRATEGY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_STRATEGY_VALUES!r}")
