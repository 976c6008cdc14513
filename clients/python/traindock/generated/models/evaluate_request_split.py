from typing import Literal

EvaluateRequestSplit = Literal["all", "test", "train", "validation"]

EVALUATE_REQUEST_SPLIT_VALUES: set[EvaluateRequestSplit] = {
    "all",
    "test",
    "train",
    "validation",
}


def check_evaluate_request_split(value: str) -> EvaluateRequestSplit:
    if value in EVALUATE_REQUEST_SPLIT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {EVALUATE_REQUEST_SPLIT_VALUES!r}")
