"""Draw labelled boxes on a picture, each class in a colour of its own. It needs Pillow."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

DrawnBox = tuple[str, Sequence[float], int]  # a text, the edges as shares of the picture, and the class's number

# All are light enough for black text.
COLOURS = (
    "#ffd60a",
    "#4cc9f0",
    "#ff7b9c",
    "#70e000",
    "#ff9f1c",
    "#c8a2ff",
    "#2ee6c5",
    "#ffffff",
    "#d4a373",
    "#8fb3ff",
)
_MOST_TEXTS = 25  # more would hide the picture
# Pillow's own font has little beyond ASCII.
_FONTS = ("NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "msyh.ttc", "DejaVuSans.ttf", "arial.ttf")


def draw_boxes(image: Any, boxes: Iterable[DrawnBox]) -> None:
    """Draw on an upright RGB image, in place. Among many boxes, only the first of each class has its text."""
    from PIL import ImageDraw

    draw, width, font = ImageDraw.Draw(image), max(2, max(image.size) // 400), font_of(max(11, max(image.size) // 60))
    placed = [
        (text, [share * (side - 1) for share, side in zip(edges, 2 * image.size, strict=True)], number)
        for text, edges, number in boxes
    ]
    for _, corners, number in placed:
        draw.rectangle(corners, outline=COLOURS[number % len(COLOURS)], width=width)
    captioned = placed[::-1] if len(placed) <= _MOST_TEXTS else {one[2]: one for one in reversed(placed)}.values()
    for text, (left, top, *_), number in captioned:
        if text := " ".join(text.encode(errors="replace").decode().split())[:60]:
            *_, length, height = font.getbbox(text)
            x, y = max(0, min(left, image.width - length - 4)), max(0, top - height - 2)
            draw.rectangle((x, y, x + length + 3, y + height + 1), COLOURS[number % len(COLOURS)])
            draw.text((x + 2, y), text, "black", font)


@cache
def font_of(size: int) -> Any:
    """Return the installed font that has the most scripts."""
    from PIL import ImageFont

    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
