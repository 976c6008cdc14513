from typing import Literal

JobRequestClassWeighting = Literal["auto", "balanced", "none"]

JOB_REQUEST_CLASS_WEIGHTING_VALUES: set[JobRequestClassWeighting] = {
    "auto",
    "balanced",
    "none",
}


def check_job_request_class_weighting(value: str) -> JobRequestClassWeighting:
    if value in JOB_REQUEST_CLASS_WEIGHTING_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_CLASS_WEIGHTING_VALUES!r}")
