from typing import Literal

ComparisonRequestStrategy = Literal["full", "head", "top"]

COMPARISON_REQUEST_STRATEGY_VALUES: set[ComparisonRequestStrategy] = {
    "full",
    "head",
    "top",
}


def check_comparison_request_strategy(value: str) -> ComparisonRequestStrategy:
    if value in COMPARISON_REQUEST_STRATEGY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COMPARISON_REQUEST_STRATEGY_VALUES!r}")
