from typing import Literal

OptimizeRequestPrecision = Literal["fp16", "fp32", "int8"]

OPTIMIZE_REQUEST_PRECISION_VALUES: set[OptimizeRequestPrecision] = {
    "fp16",
    "fp32",
    "int8",
}


def check_optimize_request_precision(value: str) -> OptimizeRequestPrecision:
    if value in OPTIMIZE_REQUEST_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {OPTIMIZE_REQUEST_PRECISION_VALUES!r}")
