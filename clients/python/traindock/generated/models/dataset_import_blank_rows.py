from typing import Literal

DatasetImportBlankRows = Literal["negative", "skip"]

DATASET_IMPORT_BLANK_ROWS_VALUES: set[DatasetImportBlankRows] = {
    "negative",
    "skip",
}


def check_dataset_import_blank_rows(value: str) -> DatasetImportBlankRows:
    if value in DATASET_IMPORT_BLANK_ROWS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_IMPORT_BLANK_ROWS_VALUES!r}")
