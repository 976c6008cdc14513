from typing import Literal

UploadDatasetBlankRows = Literal["negative", "skip"]

UPLOAD_DATASET_BLANK_ROWS_VALUES: set[UploadDatasetBlankRows] = {
    "negative",
    "skip",
}


def check_upload_dataset_blank_rows(value: str) -> UploadDatasetBlankRows:
    if value in UPLOAD_DATASET_BLANK_ROWS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_DATASET_BLANK_ROWS_VALUES!r}")
