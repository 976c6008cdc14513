from typing import Literal

ComparisonRequestRuntimesItem = Literal["ipex", "mindspore", "tensorflow", "tensorflow-directml", "torch"]

COMPARISON_REQUEST_RUNTIMES_ITEM_VALUES: set[ComparisonRequestRuntimesItem] = {
    "ipex",
    "mindspore",
    "tensorflow",
    "tensorflow-directml",
    "torch",
}


def check_comparison_request_runtimes_item(value: str) -> ComparisonRequestRuntimesItem:
    if value in COMPARISON_REQUEST_RUNTIMES_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {COMPARISON_REQUEST_RUNTIMES_ITEM_VALUES!r}")
