from typing import Literal

RetrainRequestAugmentation = Literal["auto", "crop", "crop_flip", "flip", "none", "plain"]

RETRAIN_REQUEST_AUGMENTATION_VALUES: set[RetrainRequestAugmentation] = {
    "auto",
    "crop",
    "crop_flip",
    "flip",
    "none",
    "plain",
}


def check_retrain_request_augmentation(value: str) -> RetrainRequestAugmentation:
    if value in RETRAIN_REQUEST_AUGMENTATION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {RETRAIN_REQUEST_AUGMENTATION_VALUES!r}")
