from typing import Literal

DatasetImportAnnotators = Literal["majority", "skip", "union"]

DATASET_IMPORT_ANNOTATORS_VALUES: set[DatasetImportAnnotators] = {
    "majority",
    "skip",
    "union",
}


def check_dataset_import_annotators(value: str) -> DatasetImportAnnotators:
    if value in DATASET_IMPORT_ANNOTATORS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_IMPORT_ANNOTATORS_VALUES!r}")
