from typing import Literal

ComparisonRequestPreset = Literal["balanced", "plain"]

COMPARISON_REQUEST_PRESET_VALUES: set[ComparisonRequestPreset] = {
    "balanced",
    "plain",
}


def check_comparison_request_preset(value: str) -> ComparisonRequestPreset:
    if value in COMPARISON_REQUEST_PRESET_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COMPARISON_REQUEST_PRESET_VALUES!r}")
