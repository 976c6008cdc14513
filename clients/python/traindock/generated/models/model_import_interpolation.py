from typing import Literal

ModelImportInterpolation = Literal["bicubic", "bilinear", "lanczos", "nearest"]

MODEL_IMPORT_INTERPOLATION_VALUES: set[ModelImportInterpolation] = {
    "bicubic",
    "bilinear",
    "lanczos",
    "nearest",
}


def check_model_import_interpolation(value: str) -> ModelImportInterpolation:
    if value in MODEL_IMPORT_INTERPOLATION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MODEL_IMPORT_INTERPOLATION_VALUES!r}")
