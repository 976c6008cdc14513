from typing import Literal

ModelImportCropMode = Literal["center", "squash"]

MODEL_IMPORT_CROP_MODE_VALUES: set[ModelImportCropMode] = {
    "center",
    "squash",
}


def check_model_import_crop_mode(value: str) -> ModelImportCropMode:
    if value in MODEL_IMPORT_CROP_MODE_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MODEL_IMPORT_CROP_MODE_VALUES!r}")
