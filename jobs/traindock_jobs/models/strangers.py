"""Draw pictures that are of no model's classes, to measure whether a model can tell that.

They are always the same. A model that flags few of them also flags few unrelated photos.
"""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from traindock_core.images import preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from .references import Floats
from .runners import TappedRunner

_SIDE = 224
Colours = NDArray[np.float64]  # rows, columns, and red, green and blue from 0 to 255


def stranger_pixels(preprocessing: Preprocessing, count: int = 24) -> NDArray[np.uint8]:
    """Return the pictures as a model takes them, in one NHWC batch."""
    batch = []
    for number in range(count):
        colours = _KINDS[number % len(_KINDS)](np.random.default_rng(number))
        Image.fromarray(colours.clip(0, 255).astype(np.uint8)).save(file := BytesIO(), "BMP")
        batch.append(preprocess_image(file.getvalue(), preprocessing))
    return np.stack(batch)


def stranger_features(run: TappedRunner, preprocessing: Preprocessing) -> Floats:
    """Return the pictures' features from an exported model, whose first tap is its features."""
    batches = stranger_pixels(preprocessing)[:, None]  # of one, as a prediction has memory for no more
    return np.concatenate([run(to_model_input(pixels, preprocessing))[1] for pixels in batches])


def _palette(random: Generator, count: int) -> Colours:
    """Colours are mostly dull, as in photos."""
    return random.uniform(30, 225, (count, 1)) + random.normal(0, random.uniform(5, 50), (count, 3))


def _noise(random: Generator) -> Colours:
    """Return three fields around 0, each with more coarse detail than fine, as a photo has."""
    frequencies = np.hypot(np.fft.fftfreq(_SIDE)[:, None], np.fft.rfftfreq(_SIDE))
    frequencies[0, 0] = np.inf
    spectra = np.fft.rfft2(random.normal(size=(3, _SIDE, _SIDE))) / frequencies ** random.uniform(0.8, 2)
    fields = np.fft.irfft2(spectra)
    return np.asarray(np.moveaxis(fields / fields.std((1, 2), keepdims=True), 0, -1))


def _clouds(random: Generator) -> Colours:
    tints = np.vstack([np.ones(3), random.normal(0, 0.3, (2, 3))])
    return np.asarray(_palette(random, 2).mean(0) + random.uniform(15, 60) * _noise(random) @ tints)


def _clutter(random: Generator) -> Colours:
    """Shapes hide each other, and get smaller."""
    palette = _palette(random, 8).clip(0, 255).astype(int).tolist()
    draw = ImageDraw.Draw(image := Image.new("RGB", (_SIDE, _SIDE), tuple(palette[0])))
    for number in range(1, int(10 * 30 ** random.random())):
        centre, reach = random.uniform(0, _SIDE, 2), random.uniform(0.1, 0.6, 2) * _SIDE / number**0.5
        paint = draw.ellipse if number % 2 else draw.rectangle
        paint([*(centre - reach), *(centre + reach)], tuple(palette[random.integers(len(palette))]))
    return np.asarray(image, float)


def _scene(random: Generator) -> Colours:
    return _clutter(random) + random.uniform(10, 30) * _noise(random)[..., :1]


def _weave(random: Generator) -> Colours:
    """Two sets of bent stripes cross."""
    places, bends = np.moveaxis(np.mgrid[:_SIDE, :_SIDE], 0, -1), random.uniform(0, 2) * _noise(random)[..., :2]
    waves = np.tanh(3 * np.sin(places @ random.normal(0, random.uniform(0.05, 0.3), (2, 2)) + bends))
    colours = _palette(random, 3)
    return np.asarray(colours.mean(0) + waves @ (colours[1:] - colours[0]) / 2)


_KINDS: tuple[Callable[[Generator], Colours], ...] = (_clouds, _clutter, _scene, _weave)
