"""Made-up datasets of any size, in which no two pictures are alike."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from traindock_core.host.cpus import usable_cores


def write_noise(folder: Path, count: int, side: int, suffix: str = "jpg") -> Path:
    random = np.random.default_rng(0)
    for number in range(count):
        path = folder / f"class{number % 10}" / f"{number}.{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(random.integers(0, 256, (16, 16, 3), np.uint8)).resize((side, side)).save(path)
    return folder


def write_variations(source: Path, target: Path, copies: int) -> None:
    """Other crops and mirror images of a folder's JPEG photos."""

    def vary(path: Path) -> None:
        with Image.open(path) as image:
            for copy in range(copies):
                edge = 0.04 * (copy // 2)  # another part of the photo each time, at the same size
                box = (edge * image.width, edge * image.height, image.width, image.height)
                varied = image.resize(image.size, Image.Resampling.BILINEAR, box)
                name = target / path.relative_to(source).with_stem(f"{path.stem}-{copy}")
                name.parent.mkdir(parents=True, exist_ok=True)
                (ImageOps.mirror(varied) if copy % 2 else varied).save(name)

    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(vary, source.rglob("*.jpg")))
