from typing import Literal

SweepRequestHead = Literal["auto", "linear", "mlp"]

SWEEP_REQUEST_HEAD_VALUES: set[SweepRequestHead] = {
    "auto",
    "linear",
    "mlp",
}


def check_sweep_request_head(value: str) -> SweepRequestHead:
    if value in SWEEP_REQUEST_HEAD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_HEAD_VALUES!r}")
