"""ICC profiles, built from the published numbers of their colour spaces."""

import struct
from io import BytesIO
from itertools import product
from typing import Any

from PIL import Image, ImageCms

_D50 = (0.9642, 1.0, 0.8249)


def _numbers(*values: float) -> bytes:
    return struct.pack(f">{len(values)}i", *(round(value * 65536) for value in values))


def _xyz(*values: float) -> bytes:
    return b"XYZ " + bytes(4) + _numbers(*values)


def _curve(*parameters: float) -> bytes:
    """A gamma, or the five numbers of sRGB's kind of curve."""
    return b"para" + struct.pack(">IHH", 0, 0 if len(parameters) == 1 else 3, 0) + _numbers(*parameters)


def _profile(kinds: bytes, tags: dict[str, bytes]) -> bytes:
    """`kinds` has the device's class, its colour space and the connection space, in four letters each."""
    tags, table, content = tags | {"wtpt": _xyz(*_D50)}, b"", b""
    start = 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += name.encode() + struct.pack(">II", start + len(content), len(tag))
        content += tag
    header = struct.pack(">III", start + len(content), 0, 0x04000000) + kinds + bytes(12) + b"acsp"
    return (
        (header.ljust(68, b"\0") + _numbers(*_D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + content
    )


def _rgb(curve: bytes, *primaries: tuple[float, float, float]) -> bytes:
    tags = {f"{name}XYZ": _xyz(*primary) for name, primary in zip("rgb", primaries, strict=True)}
    return _profile(b"mntrRGB XYZ ", tags | {f"{name}TRC": curve for name in "rgb"})


def _cmyk() -> bytes:
    """A press whose inks are duller than the opposites of red, green and blue."""
    table = b""
    for cyan, magenta, yellow, black in product((0, 1), repeat=4):
        lightness = (255 - 100 * cyan - 110 * magenta - 25 * yellow) * (1 - black)
        a, b = -35 * cyan + 70 * magenta - 5 * yellow, -50 * cyan + 90 * yellow
        table += bytes([lightness, 128 + a * (1 - black), 128 + b * (1 - black)])
    head, straight = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + _numbers(1, 0, 0, 0, 1, 0, 0, 0, 1), bytes(range(256))
    return _profile(b"prtrCMYKLab ", {"A2B0": head + 4 * straight + table + 3 * straight})


_SRGB_CURVE = _curve(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
DISPLAY_P3 = _rgb(_SRGB_CURVE, (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841))
ADOBE_RGB = _rgb(_curve(563 / 256), (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446))
LINEAR_GREY = _profile(b"mntrGRAYXYZ ", {"kTRC": _curve(1)})
PRESS = _cmyk()


def tagged(image: Image.Image, profile: bytes | None, format: str = "PNG", **options: Any) -> bytes:
    """The image's file, with the same values and this profile."""
    image.save(file := BytesIO(), format, icc_profile=profile, **options)
    return file.getvalue()
