from typing import Literal

SweepRequestAugmentation = Literal["auto", "crop", "crop_flip", "flip", "none", "plain"]

SWEEP_REQUEST_AUGMENTATION_VALUES: set[SweepRequestAugmentation] = {
    "auto",
    "crop",
    "crop_flip",
    "flip",
    "none",
    "plain",
}


def check_sweep_request_augmentation(value: str) -> SweepRequestAugmentation:
    if value in SWEEP_REQUEST_AUGMENTATION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {SWEEP_REQUEST_AUGMENTATION_VALUES!r}")
