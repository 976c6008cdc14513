from typing import Literal

ReadingRequestBlankRows = Literal["negative", "skip"]

READING_REQUEST_BLANK_ROWS_VALUES: set[ReadingRequestBlankRows] = {
    "negative",
    "skip",
}


def check_reading_request_blank_rows(value: str) -> ReadingRequestBlankRows:
    if value in READING_REQUEST_BLANK_ROWS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {READING_REQUEST_BLANK_ROWS_VALUES!r}")
