from typing import Literal

KeyRequestRole = Literal["admin", "labeller", "predict_only", "read_only", "read_write"]

KEY_REQUEST_ROLE_VALUES: set[KeyRequestRole] = {
    "admin",
    "labeller",
    "predict_only",
    "read_only",
    "read_write",
}


def check_key_request_role(value: str) -> KeyRequestRole:
    if value in KEY_REQUEST_ROLE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {KEY_REQUEST_ROLE_VALUES!r}")
