from typing import Literal

VersionRequestKnownImages = Literal["follow", "keep", "overwrite"]

VERSION_REQUEST_KNOWN_IMAGES_VALUES: set[VersionRequestKnownImages] = {
    "follow",
    "keep",
    "overwrite",
}


def check_version_request_known_images(value: str) -> VersionRequestKnownImages:
    if value in VERSION_REQUEST_KNOWN_IMAGES_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {VERSION_REQUEST_KNOWN_IMAGES_VALUES!r}")
