from typing import Literal

SweepRequestRuntime = Literal["ipex", "torch"]

SWEEP_REQUEST_RUNTIME_VALUES: set[SweepRequestRuntime] = {
    "ipex",
    "torch",
}


def check_sweep_request_runtime(value: str) -> SweepRequestRuntime:
    if value in SWEEP_REQUEST_RUNTIME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_RUNTIME_VALUES!r}")
