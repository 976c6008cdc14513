from typing import Literal

ModelImportOutputs = Literal["logits", "probabilities", "sigmoid"]

MODEL_IMPORT_OUTPUTS_VALUES: set[ModelImportOutputs] = {
    "logits",
    "probabilities",
    "sigmoid",
}


def check_model_import_outputs(value: str) -> ModelImportOutputs:
    if value in MODEL_IMPORT_OUTPUTS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MODEL_IMPORT_OUTPUTS_VALUES!r}")
