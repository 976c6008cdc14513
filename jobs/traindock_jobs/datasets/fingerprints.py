"""A fingerprint identifies a picture by its bytes and by its looks, so that it is known again when it is resized."""

import hashlib
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from traindock_core.images import Decoded, decode
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import THUMBNAIL_SIDE

Fingerprints = NDArray[np.void]  # of the type FINGERPRINT
DECODED_SIDE = 4 * THUMBNAIL_SIDE  # from a JPEG that is decoded any smaller, some resized copies are not recognized
# Below this, different pictures of one thing, such as two handwritten ones, have thumbnails that are alike.
SMALLEST_TO_COMPARE = 64
_SIZE = (THUMBNAIL_SIDE, THUMBNAIL_SIDE)


class Fingerprint(NamedTuple):
    """One row of the type `FINGERPRINT`, which says what the fields are."""

    sha256: bytes
    width: int
    height: int
    thumbnail: bytes
    pixel_crc: int
    encoding_crc: int


def fingerprint_of(data: bytes, decoded: Decoded) -> Fingerprint:
    """Return the fingerprint of a file, which was decoded with at least `DECODED_SIDE` pixels a side."""
    small = decoded.upright(decoded.stored.resize(_SIZE, Image.Resampling.BILINEAR, decoded.extent))
    return Fingerprint(
        hashlib.sha256(data).digest(),
        *decoded.size,
        small.convert("L").tobytes() + small.reduce(THUMBNAIL_SIDE).tobytes(),
        zlib.crc32(decoded.stored.tobytes()),
        zlib.crc32(repr((decoded.format, decoded.quantization)).encode()),
    )


def fingerprint_of_file(data: bytes, pixel_range: PixelRange | None) -> Fingerprint:
    """Return the fingerprint of an image that ingest has accepted."""
    return fingerprint_of(data, decode(data, at_least=DECODED_SIDE, pixel_range=pixel_range))


def thumbnail_parts(thumbnails: Iterable[bytes]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the greys and the mean colours of some thumbnails, with a row for each."""
    rows = np.frombuffer(b"".join(thumbnails), np.uint8).reshape(-1, THUMBNAIL_SIDE**2 + 3).astype(np.float32)
    return rows[:, :-3], rows[:, -3:]
