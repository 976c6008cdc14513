from typing import Literal

ShipRequestPrecisionsItem = Literal["fp16", "fp32", "int8"]

SHIP_REQUEST_PRECISIONS_ITEM_VALUES: set[ShipRequestPrecisionsItem] = {
    "fp16",
    "fp32",
    "int8",
}


def check_ship_request_precisions_item(value: str) -> ShipRequestPrecisionsItem:
    if value in SHIP_REQUEST_PRECISIONS_ITEM_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SHIP_REQUEST_PRECISIONS_ITEM_VALUES!r}")
