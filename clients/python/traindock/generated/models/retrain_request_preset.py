from typing import Literal

RetrainRequestPreset = Literal["accurate", "balanced", "fast", "plain", "small"]

RETRAIN_REQUEST_PRESET_VALUES: set[RetrainRequestPreset] = {
    "accurate",
    "balanced",
    "fast",
    "plain",
    "small",
}


def check_retrain_request_preset(value: str) -> RetrainRequestPreset:
    if value in RETRAIN_REQUEST_PRESET_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_PRESET_VALUES!r}")
