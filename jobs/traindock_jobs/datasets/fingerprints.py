"""A fingerprint identifies a picture by its bytes and by its looks, so that it is known again when it is resized."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from traindock_core.images import Decoded, decode
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import FINGERPRINT, THUMBNAIL_SIDE

from .samples import Picture

Fingerprints = NDArray[np.void]  # of the type FINGERPRINT
DECODED_SIDE = 4 * THUMBNAIL_SIDE  # from a JPEG that is decoded any smaller, some resized copies are not recognized
_SIZE = (THUMBNAIL_SIDE, THUMBNAIL_SIDE)


def miniature(decoded: Decoded) -> Image.Image:
    """Return the whole picture, upright and at a thumbnail's size."""
    return decoded.upright(decoded.stored.resize(_SIZE, Image.Resampling.BILINEAR, decoded.extent))


def thumbnail(image: Image.Image) -> bytes:
    """Return 16×16 greys, and then the mean red, green and blue."""
    small = image.resize(_SIZE, Image.Resampling.BILINEAR)
    return small.convert("L").tobytes() + small.reduce(THUMBNAIL_SIDE).tobytes()


def fingerprints_of(pictures: Iterable[Picture]) -> Fingerprints:
    """Return the fingerprints of decoded pictures."""
    return np.fromiter(((one.sha256, one.width, one.height, one.thumbnail) for one in pictures), FINGERPRINT)


def fingerprint_of_file(data: bytes, pixel_range: PixelRange | None) -> tuple[bytes, int, int, bytes]:
    """Return the fingerprint of an image that ingest has accepted."""
    decoded = decode(data, at_least=DECODED_SIDE, pixel_range=pixel_range)
    return hashlib.sha256(data).digest(), *decoded.size, thumbnail(miniature(decoded))
