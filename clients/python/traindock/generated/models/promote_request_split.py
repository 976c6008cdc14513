from typing import Literal

PromoteRequestSplit = Literal["all", "test", "validation"]

PROMOTE_REQUEST_SPLIT_VALUES: set[PromoteRequestSplit] = {
    "all",
    "test",
    "validation",
}


def check_promote_request_split(value: str) -> PromoteRequestSplit:
    if value in PROMOTE_REQUEST_SPLIT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {PROMOTE_REQUEST_SPLIT_VALUES!r}")
