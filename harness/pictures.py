"""Small made-up datasets that a network can learn."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

SHAPES = ("circle", "cross", "stripes")
COLOURS = ("blue", "lime", "red")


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


def spots(colours: Sequence[str], seed: object) -> bytes:
    """A grey picture with a spot of each of some colours, each in a corner of its own."""
    random = Random(f"spots/{seed}")
    image = Image.new("RGB", (48, 48), 3 * (random.randrange(90, 170),))
    for corner, colour in zip(random.sample(range(4), 4), [*colours, "black"], strict=False):
        left, top = (24 * side + random.randrange(6) for side in divmod(corner, 2))
        ImageDraw.Draw(image).ellipse((left, top, left + random.randrange(14, 19), top + 17), colour)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def spot_labels(count: int, prefix: str = "", colours: Sequence[str] = COLOURS) -> dict[str, list[str]]:
    """Names of pictures, with every combination of colours in turn. The first has none."""
    return {f"{prefix}{n:03}.png": [one for at, one in enumerate(colours) if n >> at & 1] for n in range(count)}


def spot_files(labels: Mapping[str, Sequence[str]]) -> dict[str, bytes]:
    """The pictures, and a table of their labels."""
    table = "".join(f"{name},{';'.join(colours)}\n" for name, colours in labels.items())
    return {name: spots(colours, name) for name, colours in labels.items()} | {
        "labels.csv": f"file,labels\n{table}".encode()
    }


def part(seed: object, scratch_at: float | None = None, size: tuple[int, int] = (192, 64)) -> bytes:
    """A brushed plate with a row of holes. A scratch is that far along it, as a share of its width."""
    random, (width, height) = Random(f"part/{seed}"), size
    image = Image.new("RGB", size)
    draw = ImageDraw.Draw(image)
    for y in range(height):
        draw.line((0, y, width, y), 3 * (random.randrange(140, 170),))
    for left in range(random.randrange(8, 16), width, 40):
        draw.ellipse((left, 6, left + 10, 16), "dimgrey")
    if scratch_at is not None:
        x, y = round(scratch_at * width), round(0.65 * height)
        draw.line((x - 7, y - 9, x + 7, y + 9, x + 7, y - 9), "darkred", 3)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def shrunk(picture: bytes, side: int = 32) -> bytes:
    """The picture with this longer side. A default job takes pictures of up to 32 px at 64 px, its cheapest size."""
    image, file = Image.open(BytesIO(picture)), BytesIO()
    format = image.format
    image.thumbnail((side, side))
    image.save(file, format, quality=95)
    return file.getvalue()


def all_shrunk(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files, with each picture `shrunk`."""
    return {name: shrunk(picture) for name, picture in files.items()}


def write_files(folder: Path, files: dict[str, bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
