from typing import Literal

ComparisonRequestPrecisionsItem = Literal["bf16", "fp16", "fp32"]

COMPARISON_REQUEST_PRECISIONS_ITEM_VALUES: set[ComparisonRequestPrecisionsItem] = {
    "bf16",
    "fp16",
    "fp32",
}


def check_comparison_request_precisions_item(value: str) -> ComparisonRequestPrecisionsItem:
    if value in COMPARISON_REQUEST_PRECISIONS_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COMPARISON_REQUEST_PRECISIONS_ITEM_VALUES!r}")
