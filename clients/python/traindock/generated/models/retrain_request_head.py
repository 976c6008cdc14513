from typing import Literal

RetrainRequestHead = Literal["auto", "linear", "mlp"]

RETRAIN_REQUEST_HEAD_VALUES: set[RetrainRequestHead] = {
    "auto",
    "linear",
    "mlp",
}


def check_retrain_request_head(value: str) -> RetrainRequestHead:
    if value in RETRAIN_REQUEST_HEAD_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_HEAD_VALUES!r}")
