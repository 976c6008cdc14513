from typing import Literal

ModelImportFormat = Literal["onnx", "openvino", "safetensors"]

MODEL_IMPORT_FORMAT_VALUES: set[ModelImportFormat] = {
    "onnx",
    "openvino",
    "safetensors",
}


def check_model_import_format(value: str) -> ModelImportFormat:
    if value in MODEL_IMPORT_FORMAT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MODEL_IMPORT_FORMAT_VALUES!r}")
