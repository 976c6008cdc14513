"""A fingerprint identifies a picture by its bytes and by its looks, so that it is known again when it is resized."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from traindock_core.images import decode
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import FINGERPRINT, THUMBNAIL_SIDE

from .samples import Picture

Fingerprints = NDArray[np.void]  # of the type FINGERPRINT
# A JPEG is decoded no smaller than this. Its last block is rounded up, which would shift a smaller one's thumbnail.
DECODED_SIDE = 8 * THUMBNAIL_SIDE


def thumbnail(image: Image.Image) -> bytes:
    """Return 16×16 greys, and then the mean red, green and blue."""
    small = image.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BILINEAR)
    return small.convert("L").tobytes() + small.reduce(THUMBNAIL_SIDE).tobytes()


def fingerprints_of(pictures: Iterable[Picture]) -> Fingerprints:
    """Return the fingerprints of decoded pictures."""
    return np.fromiter(((one.sha256, one.width, one.height, one.thumbnail) for one in pictures), FINGERPRINT)


def fingerprint_of_file(data: bytes, pixel_range: PixelRange | None) -> tuple[bytes, int, int, bytes]:
    """Return the fingerprint of an image that ingest has accepted."""
    decoded = decode(data, at_least=DECODED_SIDE, pixel_range=pixel_range)
    return hashlib.sha256(data).digest(), *decoded.size, thumbnail(decoded.upright())
