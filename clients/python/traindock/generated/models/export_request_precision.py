from typing import Literal

ExportRequestPrecision = Literal["auto", "fp16", "fp32", "int8"]

EXPORT_REQUEST_PRECISION_VALUES: set[ExportRequestPrecision] = {
    "auto",
    "fp16",
    "fp32",
    "int8",
}


def check_export_request_precision(value: str) -> ExportRequestPrecision:
    if value in EXPORT_REQUEST_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {EXPORT_REQUEST_PRECISION_VALUES!r}")
