from typing import Literal

UploadDatasetAnnotators = Literal["majority", "skip", "union"]

UPLOAD_DATASET_ANNOTATORS_VALUES: set[UploadDatasetAnnotators] = {
    "majority",
    "skip",
    "union",
}


def check_upload_dataset_annotators(value: str) -> UploadDatasetAnnotators:
    if value in UPLOAD_DATASET_ANNOTATORS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_DATASET_ANNOTATORS_VALUES!r}")
