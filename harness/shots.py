"""Made-up photos that are related: a fixed camera's shots, a clip's frames, and changed copies."""

from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

CHANGES = {
    "mirrored": ImageOps.mirror,
    "upside down": ImageOps.flip,
    "turned by 90°": lambda image: image.rotate(90, expand=True),
    "turned by 12°": lambda image: image.rotate(12),
    "brightened": lambda image: ImageEnhance.Brightness(image).enhance(1.3),
    "cropped by a tenth": lambda image: image.crop((image.width // 10, 0, image.width, image.height * 9 // 10)),
}


def saved(image: Image.Image, format: str = "JPEG", **options: Any) -> bytes:
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def saved_again(data: bytes, scale: float = 1, format: str = "JPEG", **options: Any) -> bytes:
    image = Image.open(BytesIO(data)).convert("RGB")
    return saved(image.resize((round(scale * image.width), round(scale * image.height))), format, **options)


def scene(seed: int, size: tuple[int, int] = (160, 120)) -> Image.Image:
    """Blobs of colour, about 20 px wide."""
    blobs = np.random.default_rng(seed).integers(30, 200, (size[1] // 20, size[0] // 20, 3), np.uint8)
    return Image.fromarray(blobs).resize(size)


def frames(seed: int, count: int, step: int = 5) -> list[bytes]:
    """A camera that pans over a scene."""
    wide = scene(seed, (160 + step * count, 120))
    return [saved(wide.crop((step * at, 0, step * at + 160, 120))) for at in range(count)]


def shot(seed: int, *, scratched: bool, jitter: int = 2, part: int = 0, **saving: Any) -> bytes:
    """One part under a fixed camera. It lies a little differently in each shot, and the sensor adds noise."""
    random = np.random.default_rng([part, seed])
    left, top = random.integers(0, jitter + 1, 2).tolist()
    image = scene(part, (260, 200)).crop((left, top, left + 240, top + 180))
    if scratched:
        x, y = random.integers(20, 140, 2).tolist()
        ImageDraw.Draw(image).line((x, y, x + 30, y + 20), "black", 3)
    noise = random.normal(0, 3, (180, 240, 1))
    return saved(Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8)), **saving)


def shots(folder: str, numbers: range, **options: Any) -> dict[str, bytes]:
    """Shots in class folders. Every fourth part is scratched."""
    return {
        f"{folder}{'good' if n % 4 else 'scratched'}/{n}.jpg": shot(n, scratched=not n % 4, **options) for n in numbers
    }
