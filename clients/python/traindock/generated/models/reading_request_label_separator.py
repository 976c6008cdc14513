from typing import Literal

ReadingRequestLabelSeparator = Literal["comma", "none", "semicolon", "space"]

READING_REQUEST_LABEL_SEPARATOR_VALUES: set[ReadingRequestLabelSeparator] = {
    "comma",
    "none",
    "semicolon",
    "space",
}


def check_reading_request_label_separator(value: str) -> ReadingRequestLabelSeparator:
    if value in READING_REQUEST_LABEL_SEPARATOR_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {READING_REQUEST_LABEL_SEPARATOR_VALUES!r}")
