from typing import Literal

UploadDatasetLabelSeparator = Literal["comma", "none", "semicolon", "space"]

UPLOAD_DATASET_LABEL_SEPARATOR_VALUES: set[UploadDatasetLabelSeparator] = {
    "comma",
    "none",
    "semicolon",
    "space",
}


def check_upload_dataset_label_separator(value: str) -> UploadDatasetLabelSeparator:
    if value in UPLOAD_DATASET_LABEL_SEPARATOR_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_DATASET_LABEL_SEPARATOR_VALUES!r}")
