from typing import Literal

JobRequestRuntime = Literal["ipex", "torch"]

JOB_REQUEST_RUNTIME_VALUES: set[JobRequestRuntime] = {
    "ipex",
    "torch",
}


def check_job_request_runtime(value: str) -> JobRequestRuntime:
    if value in JOB_REQUEST_RUNTIME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_RUNTIME_VALUES!r}")
