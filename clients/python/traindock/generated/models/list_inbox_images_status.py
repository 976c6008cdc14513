from typing import Literal

ListInboxImagesStatus = Literal["labelled", "skipped", "unlabelled"]

LIST_INBOX_IMAGES_STATUS_VALUES: set[ListInboxImagesStatus] = {
    "labelled",
    "skipped",
    "unlabelled",
}


def check_list_inbox_images_status(value: str) -> ListInboxImagesStatus:
    if value in LIST_INBOX_IMAGES_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_INBOX_IMAGES_STATUS_VALUES!r}")
