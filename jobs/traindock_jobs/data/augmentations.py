"""An augmentation turns a decoded image into a square of the network's size, using only the generator it is given."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageOps

from traindock_core.images import resize_to_square

Augmentation = Callable[[Image.Image, int, Random], Image.Image]


def _none(image: Image.Image, size: int, random: Random) -> Image.Image:
    return resize_to_square(image, size)


def _crop(image: Image.Image, size: int, random: Random) -> Image.Image:
    """Crop half to all of the area. The aspect ratio stays near the image's own, which evaluation squashes too."""
    area = random.uniform(0.5, 1.0)
    stretch = math.exp(random.uniform(-0.15, 0.15))
    width = image.width * min(1.0, math.sqrt(area) * stretch)
    height = image.height * min(1.0, math.sqrt(area) / stretch)
    left = random.uniform(0, image.width - width)
    top = random.uniform(0, image.height - height)
    return resize_to_square(image, size, (left, top, min(left + width, image.width), min(top + height, image.height)))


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
    "flip": _mirrored(_none),
    "crop": _crop,
    "crop_flip": _mirrored(_crop),
    "plain": _mirrored(_shear_and_scale),
}
