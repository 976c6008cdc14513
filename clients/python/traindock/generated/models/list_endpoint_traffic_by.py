from typing import Literal

ListEndpointTrafficBy = Literal["day", "hour"]

LIST_ENDPOINT_TRAFFIC_BY_VALUES: set[ListEndpointTrafficBy] = {
    "day",
    "hour",
}


def check_list_endpoint_traffic_by(value: str) -> ListEndpointTrafficBy:
    if value in LIST_ENDPOINT_TRAFFIC_BY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_ENDPOINT_TRAFFIC_BY_VALUES!r}")
