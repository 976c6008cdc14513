from typing import Literal

ReadingRequestBoxFrame = Literal["stored", "upright"]

READING_REQUEST_BOX_FRAME_VALUES: set[ReadingRequestBoxFrame] = {
    "stored",
    "upright",
}


def check_reading_request_box_frame(value: str) -> ReadingRequestBoxFrame:
    if value in READING_REQUEST_BOX_FRAME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {READING_REQUEST_BOX_FRAME_VALUES!r}")
