from typing import Literal

JobRequestPrecision = Literal["auto", "bf16", "fp16", "fp32"]

JOB_REQUEST_PRECISION_VALUES: set[JobRequestPrecision] = {
    "auto",
    "bf16",
    "fp16",
    "fp32",
}


def check_job_request_precision(value: str) -> JobRequestPrecision:
    if value in JOB_REQUEST_PRECISION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_PRECISION_VALUES!r}")
