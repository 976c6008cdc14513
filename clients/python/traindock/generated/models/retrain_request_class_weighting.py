from typing import Literal

RetrainRequestClassWeighting = Literal["auto", "balanced", "none"]

RETRAIN_REQUEST_CLASS_WEIGHTING_VALUES: set[RetrainRequestClassWeighting] = {
    "auto",
    "balanced",
    "none",
}


def check_retrain_request_class_weighting(value: str) -> RetrainRequestClassWeighting:
    if value in RETRAIN_REQUEST_CLASS_WEIGHTING_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_CLASS_WEIGHTING_VALUES!r}")
