from typing import Literal

SweepRequestPreset = Literal["accurate", "balanced", "fast", "plain", "small"]

SWEEP_REQUEST_PRESET_VALUES: set[SweepRequestPreset] = {
    "accurate",
    "balanced",
    "fast",
    "plain",
    "small",
}


def check_sweep_request_preset(value: str) -> SweepRequestPreset:
    if value in SWEEP_REQUEST_PRESET_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_PRESET_VALUES!r}")
