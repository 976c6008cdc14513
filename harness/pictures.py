"""Small made-up datasets that a network can learn."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

SHAPES = ("circle", "cross", "stripes")


def shape(kind: str, seed: object, size: tuple[int, int] = (56, 40), format: str = "PNG") -> bytes:
    random = Random(f"{kind}/{seed}")
    ground, ink = (tuple(low + random.randrange(90) for _ in "rgb") for low in (0, 165))
    image = Image.new("RGB", size, ground)
    draw = ImageDraw.Draw(image)
    left, top, right, bottom = (random.randrange(2, 12) for _ in range(4))
    right, bottom = size[0] - right, size[1] - bottom
    if kind == "circle":
        draw.ellipse((left, top, right, bottom), ink)
    elif kind == "cross":
        draw.line((left, top, right, bottom), ink, 3)
        draw.line((left, bottom, right, top), ink, 3)
    else:
        for x in range(left, right, random.randrange(5, 9)):
            draw.line((x, top, x, bottom), ink, 2)
    file = BytesIO()
    image.save(file, format)
    return file.getvalue()


def shape_files(count: int, prefix: str = "", kinds: Sequence[str] = SHAPES) -> dict[str, bytes]:
    """`count` of each kind, in class folders."""
    return {f"{prefix}{kind}/{n:03}.png": shape(kind, f"{prefix}{n}") for kind in kinds for n in range(count)}


def write_files(folder: Path, files: dict[str, bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
