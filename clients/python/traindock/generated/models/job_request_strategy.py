from typing import Literal

JobRequestStrategy = Literal["auto", "full", "head", "top"]

JOB_REQUEST_STRATEGY_VALUES: set[JobRequestStrategy] = {
    "auto",
    "full",
    "head",
    "top",
}


def check_job_request_strategy(value: str) -> JobRequestStrategy:
    if value in JOB_REQUEST_STRATEGY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_STRATEGY_VALUES!r}")
