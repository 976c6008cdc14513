from typing import Literal

RetrainRequestPrecision = Literal["auto", "bf16", "fp16", "fp32"]

RETRAIN_REQUEST_PRECISION_VALUES: set[RetrainRequestPrecision] = {
    "auto",
    "bf16",
    "fp16",
    "fp32",
}


def check_retrain_request_precision(value: str) -> RetrainRequestPrecision:
    if value in RETRAIN_REQUEST_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_PRECISION_VALUES!r}")
