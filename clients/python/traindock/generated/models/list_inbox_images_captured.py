from typing import Literal

ListInboxImagesCaptured = Literal[
    "any", "disagreement", "doubtful", "drifted", "feedback", "random", "requested", "unknown"
]

LIST_INBOX_IMAGES_CAPTURED_VALUES: set[ListInboxImagesCaptured] = {
    "any",
    "disagreement",
    "doubtful",
    "drifted",
    "feedback",
    "random",
    "requested",
    "unknown",
}


def check_list_inbox_images_captured(value: str) -> ListInboxImagesCaptured:
    if value in LIST_INBOX_IMAGES_CAPTURED_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_INBOX_IMAGES_CAPTURED_VALUES!r}")
