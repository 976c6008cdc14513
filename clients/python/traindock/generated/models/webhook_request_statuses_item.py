from typing import Literal

WebhookRequestStatusesItem = Literal["cancelled", "failed", "paused", "queued", "running", "succeeded"]

WEBHOOK_REQUEST_STATUSES_ITEM_VALUES: set[WebhookRequestStatusesItem] = {
    "cancelled",
    "failed",
    "paused",
    "queued",
    "running",
    "succeeded",
}


def check_webhook_request_statuses_item(value: str) -> WebhookRequestStatusesItem:
    if value in WEBHOOK_REQUEST_STATUSES_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {WEBHOOK_REQUEST_STATUSES_ITEM_VALUES!r}")
