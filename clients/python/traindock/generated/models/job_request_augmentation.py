from typing import Literal

JobRequestAugmentation = Literal["auto", "crop", "crop_flip", "flip", "none", "plain"]

JOB_REQUEST_AUGMENTATION_VALUES: set[JobRequestAugmentation] = {
    "auto",
    "crop",
    "crop_flip",
    "flip",
    "none",
    "plain",
}


def check_job_request_augmentation(value: str) -> JobRequestAugmentation:
    if value in JOB_REQUEST_AUGMENTATION_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {JOB_REQUEST_AUGMENTATION_VALUES!r}")
