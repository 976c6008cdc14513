"""Datasets that are known by name."""

from io import BytesIO

import numpy as np
from PIL import Image

from .tree import Tree


def digits(tree: Tree) -> None:
    """The 1,797 handwritten digits that ship with scikit-learn (Alpaydin and Kaynak, UCI; CC BY 4.0)."""
    from sklearn.datasets import load_digits

    data = load_digits()
    for number, (pixels, label) in enumerate(zip(data.images, data.target, strict=True)):
        file = BytesIO()
        Image.fromarray(np.round(pixels * 255 / 16).astype(np.uint8)).save(file, "PNG")
        tree.add(f"{label}/{number:04}.png", [file.getvalue()])


BUILT_INS = {"digits": digits}
