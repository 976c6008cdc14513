from typing import Literal

JobRequestOptimizer = Literal["adam", "adamw", "auto", "sgd"]

JOB_REQUEST_OPTIMIZER_VALUES: set[JobRequestOptimizer] = {
    "adam",
    "adamw",
    "auto",
    "sgd",
}


def check_job_request_optimizer(value: str) -> JobRequestOptimizer:
    if value in JOB_REQUEST_OPTIMIZER_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_OPTIMIZER_VALUES!r}")
