"""Read an anomaly map: its heat on one scale, the regions that are over the line, and how well it matches masks."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from traindock_core.entities.predictions import Region

from .objective import WORST_PATCHES

Map = NDArray[np.float32]  # a score for each patch of one image

_MOST_REGIONS = 20
_OF_THE_PEAK = 0.4  # of the way from the image's usual patch to its worst. A strong fault raises those around it too
_BINS, _HIGHEST = 4096, 50.0


def with_score(patches: Map, score: float) -> Map:
    """Return a map whose worst patches have the image's score. Rounding to INT8 moves the two apart."""
    return np.asarray(patches + (score - np.sort(patches, None)[-WORST_PATCHES:].mean()), np.float32)


def heat_of(patches: Map, threshold: float) -> Map:
    """Return the heat from 0 to 1, where 0.5 is the line, in every image."""
    return np.clip(patches / np.float32(max(threshold, 1e-3)) - 0.5, 0, 1)


def regions_of(patches: Map, threshold: float) -> list[Region]:
    """Return the boxes around the patches that are over the line, the worst first."""
    from scipy import ndimage  # which a process that serves only classifiers is spared

    usual = float(np.median(patches))
    level = max(threshold, usual + _OF_THE_PEAK * (float(patches.max()) - usual))
    islands, _ = ndimage.label(patches >= level, np.ones((3, 3)))
    height, width = patches.shape
    found = [
        Region(
            box=(
                round(x.start / width, 4),
                round(y.start / height, 4),
                round(x.stop / width, 4),
                round(y.stop / height, 4),
            ),
            score=round(float(patches[y, x][islands[y, x] == number].max()), 4),
        )
        for number, (y, x) in enumerate(ndimage.find_objects(islands), 1)
    ]
    return sorted(found, key=lambda one: -one.score)[:_MOST_REGIONS]


class PixelScores:
    """Counts the pixels inside and outside of faults by their scores, so that memory does not grow with the images."""

    def __init__(self) -> None:
        self._counts = np.zeros((2, _BINS))

    def add(self, patches: Map, mask: NDArray[np.bool_]) -> None:
        """Count one image. Each weighs the same, whatever the size of its mask."""
        scores = np.asarray(Image.fromarray(patches).resize(mask.shape[::-1], Image.Resampling.BILINEAR))
        bins = (np.log1p(scores.clip(0, _HIGHEST)) / np.log1p(_HIGHEST) * (_BINS - 1)).astype(np.intp)
        self._counts += np.bincount((bins + _BINS * mask).ravel(), minlength=2 * _BINS).reshape(2, -1) / mask.size

    @property
    def auroc(self) -> float | None:
        """Return the chance that a pixel of a fault scores above another pixel, or None with no mask."""
        outside, inside = self._counts
        if not (inside.any() and outside.any()):
            return None
        return float(inside @ (np.cumsum(outside) - outside / 2) / inside.sum() / outside.sum())
