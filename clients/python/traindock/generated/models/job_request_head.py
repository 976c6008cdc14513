from typing import Literal

JobRequestHead = Literal["auto", "linear", "mlp"]

JOB_REQUEST_HEAD_VALUES: set[JobRequestHead] = {
    "auto",
    "linear",
    "mlp",
}


def check_job_request_head(value: str) -> JobRequestHead:
    if value in JOB_REQUEST_HEAD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_HEAD_VALUES!r}")
