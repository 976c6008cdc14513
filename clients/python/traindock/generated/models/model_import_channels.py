from typing import Literal

ModelImportChannels = Literal["bgr", "grey", "rgb"]

MODEL_IMPORT_CHANNELS_VALUES: set[ModelImportChannels] = {
    "bgr",
    "grey",
    "rgb",
}


def check_model_import_channels(value: str) -> ModelImportChannels:
    if value in MODEL_IMPORT_CHANNELS_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {MODEL_IMPORT_CHANNELS_VALUES!r}")
