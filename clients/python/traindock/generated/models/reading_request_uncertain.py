from typing import Literal

ReadingRequestUncertain = Literal["negative", "positive", "skip"]

READING_REQUEST_UNCERTAIN_VALUES: set[ReadingRequestUncertain] = {
    "negative",
    "positive",
    "skip",
}


def check_reading_request_uncertain(value: str) -> ReadingRequestUncertain:
    if value in READING_REQUEST_UNCERTAIN_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {READING_REQUEST_UNCERTAIN_VALUES!r}")
