"""Convert pixels to sRGB by the ICC profile that their file embeds."""

from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageCms

_MOST_PROFILE_BYTES = 5_000_000  # those of printing presses have up to 4 MB
_SRGB_TOLERANCE = 6  # levels of 255. Vendors' profiles of sRGB differ by up to this much
_SAMPLE_COLOURS = Image.fromarray(np.array([[*product((0, 8, 32, 64, 128, 192, 255), repeat=3)]], np.uint8))


Transform = Callable[[Image.Image], Image.Image]


def srgb_transform(profile: object, mode: str) -> Transform | None:
    """Return what converts an image in the mode RGB, L or CMYK to sRGB, or None if it needs no converting.

    A profile that is damaged, too large or for another mode is ignored, as viewers ignore it.
    """
    return _build(profile, mode) if isinstance(profile, bytes) and 0 < len(profile) <= _MOST_PROFILE_BYTES else None


@lru_cache(32)  # building one takes longer than using it, and a camera gives all its photos the same profile
def _build(profile: bytes, mode: str) -> Transform | None:
    flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE  # optimized, it misses dark greys
    try:
        transform = ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags)
    except ImageCms.PyCMSError:
        return None
    sample = _SAMPLE_COLOURS.convert(mode)
    change = np.asarray(transform.apply(sample), int) - np.asarray(sample.convert("RGB"))
    if np.abs(change).max() <= _SRGB_TOLERANCE:
        return None
    if mode != "L":
        return transform.apply
    greys = transform.apply(Image.frombytes("L", (256, 1), bytes(range(256)))).getchannel("G").tobytes()
    return lambda image: image.point(list(greys)).convert("RGB")  # far quicker than the unoptimized transform
