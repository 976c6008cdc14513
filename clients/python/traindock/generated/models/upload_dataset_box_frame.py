from typing import Literal

UploadDatasetBoxFrame = Literal["stored", "upright"]

UPLOAD_DATASET_BOX_FRAME_VALUES: set[UploadDatasetBoxFrame] = {
    "stored",
    "upright",
}


def check_upload_dataset_box_frame(value: str) -> UploadDatasetBoxFrame:
    if value in UPLOAD_DATASET_BOX_FRAME_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {UPLOAD_DATASET_BOX_FRAME_VALUES!r}")
