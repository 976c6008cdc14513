from typing import Literal

EndpointWebhookRequestStatusesItem = Literal["drifting", "steady", "too_few"]

ENDPOINT_WEBHOOK_REQUEST_STATUSES_ITEM_VALUES: set[EndpointWebhookRequestStatusesItem] = {
    "drifting",
    "steady",
    "too_few",
}


def check_endpoint_webhook_request_statuses_item(value: str) -> EndpointWebhookRequestStatusesItem:
    if value in ENDPOINT_WEBHOOK_REQUEST_STATUSES_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ENDPOINT_WEBHOOK_REQUEST_STATUSES_ITEM_VALUES!r}")
