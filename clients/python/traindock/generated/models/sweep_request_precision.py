from typing import Literal

SweepRequestPrecision = Literal["auto", "bf16", "fp16", "fp32"]

SWEEP_REQUEST_PRECISION_VALUES: set[SweepRequestPrecision] = {
    "auto",
    "bf16",
    "fp16",
    "fp32",
}


def check_sweep_request_precision(value: str) -> SweepRequestPrecision:
    if value in SWEEP_REQUEST_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_PRECISION_VALUES!r}")
