"""The augmentations that are done in Pillow, one image at a time. `batch_augmentation` has the others.

Each takes a decoded image to a square of the network's size, and draws only on the generator that it is given.
"""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageOps

from traindock_core.images import resize_to_square

Augmentation = Callable[[Image.Image, int, Random], Image.Image]


def _none(image: Image.Image, size: int, random: Random) -> Image.Image:
    return resize_to_square(image, size)


def _shear_and_scale(image: Image.Image, size: int, random: Random) -> Image.Image:
    shear = math.tan(math.radians(random.uniform(-10, 10)))
    inverse = 1 / random.uniform(0.8, 1.2)
    centre = size / 2
    # Pillow's matrix maps each output pixel back to the input.
    matrix = (
        inverse,
        inverse * shear,
        centre * (1 - inverse - inverse * shear),
        0,
        inverse,
        centre * (1 - inverse),
    )
    return resize_to_square(image, size).transform((size, size), Image.Transform.AFFINE, matrix)


def _mirrored(augmentation: Augmentation) -> Augmentation:
    def half_the_time(image: Image.Image, size: int, random: Random) -> Image.Image:
        square = augmentation(image, size, random)
        return ImageOps.mirror(square) if random.random() < 0.5 else square

    return half_the_time


AUGMENTATIONS: dict[str, Augmentation] = {
    "none": _none,
    "plain": _mirrored(_shear_and_scale),
}
