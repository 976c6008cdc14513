from typing import Literal

JobRequestPreset = Literal["accurate", "balanced", "fast", "plain", "small"]

JOB_REQUEST_PRESET_VALUES: set[JobRequestPreset] = {
    "accurate",
    "balanced",
    "fast",
    "plain",
    "small",
}


def check_job_request_preset(value: str) -> JobRequestPreset:
    if value in JOB_REQUEST_PRESET_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_PRESET_VALUES!r}")
