from typing import Literal

ComparisonRowStatus = Literal["cancelled", "failed", "paused", "queued", "running", "succeeded"]

COMPARISON_ROW_STATUS_VALUES: set[ComparisonRowStatus] = {
    "cancelled",
    "failed",
    "paused",
    "queued",
    "running",
    "succeeded",
}


def check_comparison_row_status(value: str) -> ComparisonRowStatus:
    if value in COMPARISON_ROW_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COMPARISON_ROW_STATUS_VALUES!r}")
