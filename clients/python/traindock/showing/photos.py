"""A dataset's thumbnails, and a prediction's photo, as small pictures inside the HTML."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice

from ..cli.box_drawing import COLOURS, DrawnBox
from ..cli.contact_sheet import can_draw, heated
from ..cli.tasks import view_of
from ..datasets import Dataset
from ..predictions import Predictions
from .fetching import fetch_briefly
from .markup import note, side_by_side, table, text

_CLASSES, _PHOTOS_OF_A_CLASS = 6, 4
_THUMBNAIL, _PHOTO = 128, 400  # pixels
_MOST_BOXES, _MOST_TEXTS = 100, 10  # of a prediction
_MOST_THUMBNAIL_BOXES = 20


def draw_thumbnails(dataset: Dataset) -> str:
    """Return a row of photos for each of the first classes, with that class's boxes."""

    def fetch() -> Iterator[tuple[str, str]]:
        for number, label in enumerate(dataset.classes[:_CLASSES]):
            for image in islice(dataset.images(label=label), _PHOTOS_OF_A_CLASS):
                boxes = [("", one.box, number) for one in image.boxes or () if one.label == label]
                jpeg = dataset.thumbnail(image.number, size=_THUMBNAIL)
                yield label, _framed(jpeg, image.name, "height:72px;width:auto", boxes[:_MOST_THUMBNAIL_BOXES])

    found, failure = fetch_briefly(fetch())
    rows = [
        (text(label, 60), side_by_side(photo for of, photo in found if of == label))
        for label in dict.fromkeys(label for label, _ in found)
    ]
    return table((), rows) + (note(f"Photos are missing. {failure}") if failure else "")


def draw_photo(predictions: Predictions) -> str:
    """Return the photo with its boxes or regions, and any heat map."""
    if not can_draw():
        return note("To see the photo here: pip install pillow")
    if not (content := predictions._photo and predictions._photo.read()):
        return note("The photo has changed, or is no longer held.")
    try:
        jpeg = _small_copy(content, predictions.explanation.heat_map if predictions.explanation else None)
    except Exception:  # Pillow raises many kinds, and the service reads more formats than it does
        return note("Pillow cannot read this photo.")
    boxes = view_of(predictions.task).boxes(predictions)
    more = note(f"The first {_MOST_BOXES} of {len(boxes):,} are drawn.") * (len(boxes) > _MOST_BOXES)
    return f"<div>{_framed(jpeg, 'The photo', 'max-width:100%', boxes[:_MOST_BOXES])}{more}</div>"


def _small_copy(content: bytes, heat_map: list[list[float]] | None) -> bytes:
    """Return an upright JPEG with none of the file's metadata, which may say where it was taken."""
    from PIL import Image, ImageOps

    with suppress(ImportError):
        import pi_heif

        pi_heif.register_heif_opener()
    image: Image.Image = Image.open(BytesIO(content))
    image.draft("RGB", (_PHOTO, _PHOTO))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):  # of over 8 bits, which `convert` would clip to white
        image = image.convert("F")
        brightest = max(one for one in (*image.getextrema(), 1e-9) if isinstance(one, float))
        image = image.point(lambda value: value * (255 / brightest)).convert("L")
    image = ImageOps.contain(image.convert("RGBA"), (_PHOTO, _PHOTO))
    (photo := Image.new("RGB", image.size, "white")).paste(image, mask=image)
    (heated(photo, heat_map) if heat_map else photo).save(file := BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def _framed(jpeg: bytes, name: str, size: str, boxes: Sequence[DrawnBox]) -> str:
    source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    image = f'<img src="{source}" alt="{text(name, 100)}" style="display:block;margin:0;{size}">'
    marks = [_box(words * (at < _MOST_TEXTS), edges, number) for at, (words, edges, number) in enumerate(boxes)]
    return f'<div style="position:relative;width:fit-content;overflow:hidden">{image}{"".join(marks[::-1])}</div>'


def _box(words: str, edges: Sequence[float], number: int) -> str:
    (left, top, right, bottom), colour = edges, COLOURS[number % len(COLOURS)]
    place = f"left:{left:.1%};top:{top:.1%};width:{right - left:.1%};height:{bottom - top:.1%}"
    ink = f"float:left;background:{colour};color:#000;font-size:11px;line-height:1.3;padding:0 2px;white-space:nowrap"
    label = f'<span style="{ink}">{text(words, 40)}</span>' if words else ""
    return f'<div style="position:absolute;box-sizing:border-box;{place};border:2px solid {colour}">{label}</div>'
