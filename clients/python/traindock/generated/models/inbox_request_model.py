from typing import Literal

InboxRequestModel = Literal["dinov2_small", "siglip2_base"]

INBOX_REQUEST_MODEL_VALUES: set[InboxRequestModel] = {
    "dinov2_small",
    "siglip2_base",
}


def check_inbox_request_model(value: str) -> InboxRequestModel:
    if value in INBOX_REQUEST_MODEL_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {INBOX_REQUEST_MODEL_VALUES!r}")
