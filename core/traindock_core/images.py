"""The one decoder and the one resize, for ingest, training, export and prediction."""

from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

INTERPOLATION = "bicubic"
MEAN = (0.485, 0.456, 0.406)
STD = (0.229, 0.224, 0.225)


class Undecodable(ValueError):
    """The message says why."""


def decode(data: bytes, *, at_least: int | None = None) -> Image.Image:
    """An upright RGB picture. A large JPEG is decoded at reduced size, with both sides `at_least` so long."""
    if not data:
        raise Undecodable("the file is empty")
    try:
        image: Image.Image = Image.open(BytesIO(data))
        if at_least:
            image.draft("RGB", (at_least, at_least))
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return image if image.mode == "RGB" else image.convert("RGB")
    except UnidentifiedImageError:
        raise Undecodable("it is not an image in a known format") from None
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds for damaged files
        raise Undecodable(f"it is damaged ({error})") from None


def decode_for(data: bytes, size: int) -> Image.Image:
    """Decode for a network's input size. Twice that size keeps the shortcut from showing after the resize."""
    return decode(data, at_least=2 * size)


def squash(image: Image.Image, size: int, box: tuple[float, float, float, float] | None = None) -> Image.Image:
    """Resize to a square without cropping, so that nothing at the edges is lost."""
    return image.resize((size, size), Image.Resampling.BICUBIC, box)
