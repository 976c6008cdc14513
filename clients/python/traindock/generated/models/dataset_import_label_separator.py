from typing import Literal

DatasetImportLabelSeparator = Literal["comma", "none", "semicolon", "space"]

DATASET_IMPORT_LABEL_SEPARATOR_VALUES: set[DatasetImportLabelSeparator] = {
    "comma",
    "none",
    "semicolon",
    "space",
}


def check_dataset_import_label_separator(value: str) -> DatasetImportLabelSeparator:
    if value in DATASET_IMPORT_LABEL_SEPARATOR_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_IMPORT_LABEL_SEPARATOR_VALUES!r}")
