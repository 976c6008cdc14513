from typing import Literal

JobRequestPreset = Literal["balanced", "plain"]

JOB_REQUEST_PRESET_VALUES: set[JobRequestPreset] = {
    "balanced",
    "plain",
}


def check_job_request_preset(value: str) -> JobRequestPreset:
    if value in JOB_REQUEST_PRESET_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_PRESET_VALUES!r}")
