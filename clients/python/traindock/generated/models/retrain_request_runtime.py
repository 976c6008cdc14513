from typing import Literal

RetrainRequestRuntime = Literal["ipex", "torch"]

RETRAIN_REQUEST_RUNTIME_VALUES: set[RetrainRequestRuntime] = {
    "ipex",
    "torch",
}


def check_retrain_request_runtime(value: str) -> RetrainRequestRuntime:
    if value in RETRAIN_REQUEST_RUNTIME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_RUNTIME_VALUES!r}")
