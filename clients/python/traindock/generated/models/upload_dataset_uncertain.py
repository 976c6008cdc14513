from typing import Literal

UploadDatasetUncertain = Literal["negative", "positive", "skip"]

UPLOAD_DATASET_UNCERTAIN_VALUES: set[UploadDatasetUncertain] = {
    "negative",
    "positive",
    "skip",
}


def check_upload_dataset_uncertain(value: str) -> UploadDatasetUncertain:
    if value in UPLOAD_DATASET_UNCERTAIN_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_DATASET_UNCERTAIN_VALUES!r}")
