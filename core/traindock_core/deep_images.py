"""Read images that have more than 8 bits a sample, and scale them to 8 bits."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile

from .preprocessing import PixelRange

Samples = NDArray[Any]

# Of 16-bit colour, Pillow keeps the high byte. Told the opposite byte order, it gives the low one. N is little-endian.
_OPPOSITE_ORDER = {
    f"{bands};16{order}": f"{bands};16{opposite}"
    for bands in ("RGB", "RGBA", "RGBX")
    for order, opposite in ("BL", "LB", "NB")
}


def is_deep_grey(image: Image.Image) -> bool:
    """Return whether the image has one channel of 16 or 32 bits, or of floats."""
    return image.mode.startswith(("I", "F"))


def is_deep_colour(image: ImageFile.ImageFile) -> bool:
    """Return whether an image that is not yet loaded has 16 bits for each colour."""
    return image.format in ("PNG", "TIFF") and bool(image.tile) and _raw_mode(image.tile[0].args) in _OPPOSITE_ORDER


def colour_samples(data: bytes, high_bytes: Image.Image) -> Samples:
    """Return the 16-bit red, green and blue of a file, given the image that Pillow has loaded from it."""
    low_bytes = Image.open(BytesIO(data), formats=("PNG", "TIFF"))
    low_bytes.tile = [tile._replace(args=_with_opposite_order(tile.args)) for tile in low_bytes.tile]
    low_bytes.load()
    samples: Samples = np.asarray(high_bytes).astype(np.uint16) << 8 | np.asarray(low_bytes)
    return samples[..., :3]


def standard_range(samples: Samples) -> PixelRange:
    """Return the range that one image is scaled by where none is recorded: that of its type, or the usual one."""
    if samples.dtype.itemsize == 2:
        return 0, 65535
    values = np.nan_to_num(samples, posinf=0, neginf=0)
    low, high = min(0.0, float(values.min())), float(values.max())
    return (low, high) if low else (0, next((top for top in (1, 255, 65535) if high <= top), high))


def to_eight_bits(image: Image.Image, samples: Samples, pixel_range: PixelRange) -> Image.Image:
    """Return the image with the range mapped to 0–255. Values outside it are clipped, and transparency is kept."""
    low, high = pixel_range
    values = np.nan_to_num(samples.astype(np.float32), copy=False, posinf=0, neginf=0).clip(low, high)
    scaled = Image.fromarray(np.rint((values - low) * (255 / (high - low or 1))).astype(np.uint8))
    if image.mode == "RGBA":
        scaled.putalpha(image.getchannel("A"))
    elif isinstance(clear := image.info.get("transparency"), int):
        scaled.putalpha(Image.fromarray(((samples != clear) * 255).astype(np.uint8)))
    return scaled


def _raw_mode(arguments: Any) -> str:
    return str(arguments if isinstance(arguments, str) else arguments[0])


def _with_opposite_order(arguments: Any) -> Any:
    opposite = _OPPOSITE_ORDER[_raw_mode(arguments)]
    return opposite if isinstance(arguments, str) else (opposite, *arguments[1:])
