from typing import Literal

DatasetStatus = Literal["failed", "ingesting", "ready"]

DATASET_STATUS_VALUES: set[DatasetStatus] = {
    "failed",
    "ingesting",
    "ready",
}


def check_dataset_status(value: str) -> DatasetStatus:
    if value in DATASET_STATUS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_STATUS_VALUES!r}")
