from typing import Literal

DatasetImportBoxFrame = Literal["stored", "upright"]

DATASET_IMPORT_BOX_FRAME_VALUES: set[DatasetImportBoxFrame] = {
    "stored",
    "upright",
}


def check_dataset_import_box_frame(value: str) -> DatasetImportBoxFrame:
    if value in DATASET_IMPORT_BOX_FRAME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {DATASET_IMPORT_BOX_FRAME_VALUES!r}")
