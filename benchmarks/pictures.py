"""Made-up datasets of any size, in which no two pictures are alike."""

from pathlib import Path

import numpy as np
from PIL import Image


def write_noise(folder: Path, count: int, side: int, suffix: str = "jpg") -> Path:
    random = np.random.default_rng(0)
    for number in range(count):
        path = folder / f"class{number % 10}" / f"{number}.{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(random.integers(0, 256, (16, 16, 3), np.uint8)).resize((side, side)).save(path)
    return folder
