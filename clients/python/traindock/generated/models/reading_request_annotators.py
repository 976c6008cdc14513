from typing import Literal

ReadingRequestAnnotators = Literal["majority", "skip", "union"]

READING_REQUEST_ANNOTATORS_VALUES: set[ReadingRequestAnnotators] = {
    "majority",
    "skip",
    "union",
}


def check_reading_request_annotators(value: str) -> ReadingRequestAnnotators:
    if value in READING_REQUEST_ANNOTATORS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {READING_REQUEST_ANNOTATORS_VALUES!r}")
