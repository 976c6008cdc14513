"""Decode and resize images in the same way for ingest, training, export and prediction."""

import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from pi_heif import register_heif_opener
from PIL import ExifTags, Image, UnidentifiedImageError

from .colour_profiles import srgb_transform
from .deep_images import Samples, colour_samples, is_deep_colour, is_deep_grey, standard_range, to_eight_bits
from .preprocessing import MEAN, STD, PixelRange, Preprocessing

# Pillow knows more, but some of those it reads by running other programs. JPEG includes MPO.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF", "JPEG2000", "PPM")
SUFFIXES = frozenset(
    f".{suffix}"
    for group in ("jpg jpeg jpe jfif mpo png webp bmp gif tif tiff", "avif heic heif hif jp2 pbm pgm ppm pnm")
    for suffix in group.split()
)

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # ingest applies the operator's limit instead
warnings.filterwarnings("ignore", module=r"PIL\.")  # it warns of odd metadata, which does not affect pixels

_EXIF_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NEARLY_WHITE = 208
_MOST_PIXELS_BEFORE_A_CROP = 10_000_000


class Undecodable(ValueError):
    """The bytes cannot be decoded as an image. The message says why."""


class TooManyPixels(Undecodable):
    """The image has more pixels than the caller allows."""


@dataclass(frozen=True)
class Decoded:
    """This holds an image as its file stores it, before the rotation that its EXIF data asks for."""

    stored: Image.Image  # RGB, and perhaps at a reduced size
    stored_size: tuple[int, int]  # in the file
    orientation: int  # the EXIF value; 1 means no rotation
    format: str
    samples: Samples | None = None  # as the file has them, if they have more than 8 bits
    extent: tuple[float, float, float, float] | None = None  # of the picture in `stored`, whose size is rounded up
    quantization: Mapping[int, Sequence[int]] | None = None  # a JPEG's tables, which say how strongly it is compressed
    profile: bytes | None = None  # the file's ICC profile. It is not applied to `stored`, so fingerprints ignore it
    source: Image.Image | None = None  # `stored` in the file's own grey or CMYK, where it has those and a profile

    @property
    def size(self) -> tuple[int, int]:
        """Return the width and height at the file's full resolution, after the EXIF rotation."""
        width, height = self.stored_size
        return (height, width) if self.orientation >= 5 else (width, height)

    def upright(self, part: Image.Image | None = None) -> Image.Image:
        """Return the image, or a part cut from `stored`, with the EXIF rotation applied."""
        image = part or self.stored
        return image.transpose(_EXIF_TRANSPOSES[self.orientation]) if self.orientation in _EXIF_TRANSPOSES else image

    def resized(self, resize: Callable[[Image.Image], Image.Image], *, convert_to_srgb: bool) -> Image.Image:
        """Return what `resize` makes of the upright image, in RGB. Colours are converted last, when pixels are few."""
        source = self.source or self.stored
        if convert_to_srgb and (transform := srgb_transform(self.profile, source.mode)):
            return transform(resize(self.upright(source)))
        return resize(self.upright())


def decode(
    data: bytes, *, at_least: int | None = None, max_pixels: int | None = None, pixel_range: PixelRange | None = None
) -> Decoded:
    """Decode an image to RGB, detecting the format from the content. Raise `Undecodable` if that fails.

    With `at_least`, a large JPEG is decoded at a reduced size that keeps both sides at least that many pixels long.
    `pixel_range` scales an image that has more than 8 bits a sample.
    """
    if not data:
        raise Undecodable("the file is empty")
    try:
        image = Image.open(BytesIO(data), formats=FORMATS)
        size = image.size
        if max_pixels and size[0] * size[1] > max_pixels:
            raise TooManyPixels(f"it has {size[0]}×{size[1]} pixels")
        reduced = at_least and image.draft(None, (at_least, at_least))
        is_deep = is_deep_colour(image)
        image.load()  # this rotates a TIFF, and drops its orientation tag
        samples = colour_samples(data, image) if is_deep else np.asarray(image) if is_deep_grey(image) else None
        rgb = _rgb(image, samples, pixel_range)
        size, extent = (size, reduced[1]) if reduced else (image.size, None)
        tables = getattr(image, "quantization", None)
        profile = image.info.get("icc_profile")
        source = _grey_or_cmyk(image, rgb) if profile else None
        return Decoded(rgb, size, _orientation(image), image.format or "", samples, extent, tables, profile, source)
    except UnidentifiedImageError:
        raise Undecodable("it is not an image in a known format") from None
    except (MemoryError, Undecodable):
        raise
    except Exception as error:  # Pillow's decoders raise many kinds for damaged files
        raise Undecodable(f"it is damaged ({error})") from None


def decode_for(data: bytes, size: int, pixel_range: PixelRange | None = None) -> Decoded:
    """Return the image, decoded large enough for a network whose input has the side `size`.

    It keeps twice that size, so that a JPEG's reduced decoding does not show after the resize.
    """
    return decode(data, at_least=2 * size, pixel_range=pixel_range)


def has_image_signature(head: bytes) -> bool:
    """Return whether a file's first few dozen bytes look like an image.

    Text can start with the magic numbers of BMP and PPM, so those alone are not enough.
    """
    Image.init()
    accepted = any((accept := Image.OPEN[name][1]) and accept(head) for name in FORMATS if name in Image.OPEN)
    return accepted and bool(re.search(rb"[\x00-\x08\xf8-\xff]|^P[1-6]\s+\d+\s+\d+\s", head))


def resize_to_square(
    image: Image.Image, size: int, box: tuple[float, float, float, float] | None = None
) -> Image.Image:
    """Resize to a square without cropping, so that nothing at the edges is lost."""
    return image.resize((size, size), Image.Resampling.BICUBIC, box)


def preprocess_image(data: bytes, preprocessing: Preprocessing, *, max_pixels: int | None = None) -> NDArray[np.uint8]:
    """Decode, resize and crop one image, and return its HWC pixels for `to_model_input`.

    With the default preprocessing, the result is exactly what training evaluates on.
    """
    longest = max(preprocessing.resized_side, *preprocessing.shape)
    at_least = None if preprocessing.is_resized_as_transformers else 2 * longest
    decoded = decode(data, at_least=at_least, max_pixels=max_pixels, pixel_range=preprocessing.pixel_range)
    image = decoded.resized(
        lambda upright: _resize_and_crop(upright, preprocessing), convert_to_srgb=preprocessing.convert_to_srgb
    )
    if preprocessing.channels == "grey":
        return np.asarray(image.convert("L"))[..., None]
    return np.asarray(image)[..., ::-1] if preprocessing.channels == "bgr" else np.asarray(image)


def to_model_input(pixels: NDArray[np.uint8], preprocessing: Preprocessing) -> NDArray[np.float32]:
    """Normalize a batch of NHWC pixels, and return it in the layout that the model takes."""
    values = normalised(pixels, preprocessing.mean, preprocessing.std)
    return np.ascontiguousarray(values.transpose(0, 2, 3, 1)) if preprocessing.layout == "nhwc" else values


def normalised(
    pixels: NDArray[np.uint8], mean: Sequence[float] = MEAN, std: Sequence[float] = STD
) -> NDArray[np.float32]:
    """Convert a batch of NHWC pixels to NCHW floats, normalized by `mean` and `std`."""
    values = pixels.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    values -= 255 * np.array(mean, np.float32)[:, None, None]
    values /= 255 * np.array(std, np.float32)[:, None, None]
    return values


def _resize_and_crop(image: Image.Image, preprocessing: Preprocessing) -> Image.Image:
    side, size, shorter = preprocessing.resized_side, preprocessing.image_size, min(image.size)
    resampling = Image.Resampling[preprocessing.interpolation.upper()]
    if preprocessing.width:
        return image.resize((preprocessing.width, size), resampling)
    width, height = (side * length // shorter if preprocessing.crop_mode == "center" else side for length in image.size)
    rounding = math.floor if preprocessing.is_resized_as_transformers else round
    left, top = (rounding((length - size) / 2) for length in (width, height))
    if preprocessing.is_resized_as_transformers and width * height <= _MOST_PIXELS_BEFORE_A_CROP:
        return image.resize((width, height), resampling).crop((left, top, left + size, top + size))
    # Only the part that is kept is resized, as a long strip would otherwise grow without bound.
    x0, x1 = (edge * image.width / width for edge in (left, left + size))
    y0, y1 = (edge * image.height / height for edge in (top, top + size))
    return image.resize((size, size), resampling, (x0, y0, x1, y1))


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # damaged EXIF data is no reason to lose the picture
        if (orientation := image.getexif().get(ExifTags.Base.Orientation)) in _EXIF_TRANSPOSES:
            return int(orientation)
    return 1


def _rgb(image: Image.Image, samples: Samples | None, pixel_range: PixelRange | None) -> Image.Image:
    # With no range, 16-bit colour keeps its high bytes, which models that record none were trained on.
    if samples is not None and (pixel_range or is_deep_grey(image)):
        image = to_eight_bits(image, samples, pixel_range or standard_range(samples))
    if image.has_transparency_data:
        return _flatten_transparency(image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _grey_or_cmyk(image: Image.Image, rgb: Image.Image) -> Image.Image | None:
    if Image.getmodebase(image.mode) == "L":
        return image if image.mode == "L" and not image.has_transparency_data else rgb.getchannel("R")
    return image if image.mode == "CMYK" else None


def _flatten_transparency(image: Image.Image) -> Image.Image:
    """Put a transparent image on white, as viewers do, or on black if nothing would show on white."""
    for ground in ("white", "black"):
        flat = Image.new("RGB", image.size, ground)
        flat.paste(image, mask=image)
        if np.min(flat.getextrema()) < _NEARLY_WHITE:
            break
    return flat
