from typing import Literal

DatasetImportUncertain = Literal["negative", "positive", "skip"]

DATASET_IMPORT_UNCERTAIN_VALUES: set[DatasetImportUncertain] = {
    "negative",
    "positive",
    "skip",
}


def check_dataset_import_uncertain(value: str) -> DatasetImportUncertain:
    if value in DATASET_IMPORT_UNCERTAIN_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_IMPORT_UNCERTAIN_VALUES!r}")
