from typing import Literal

SweepRequestClassWeighting = Literal["auto", "balanced", "none"]

SWEEP_REQUEST_CLASS_WEIGHTING_VALUES: set[SweepRequestClassWeighting] = {
    "auto",
    "balanced",
    "none",
}


def check_sweep_request_class_weighting(value: str) -> SweepRequestClassWeighting:
    if value in SWEEP_REQUEST_CLASS_WEIGHTING_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_CLASS_WEIGHTING_VALUES!r}")
