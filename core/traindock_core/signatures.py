"""Sum up a photo in a few numbers, by which traffic is compared with a model's held-out images. They hold no pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .images import FORMATS
from .preprocessing import Preprocessing


@dataclass(frozen=True)
class Measure:
    """A measure is one quality of a photo, as a logarithm, with the words for less and for more of it."""

    lower: str
    higher: str
    least_change: float  # that matters, however alike a fixed camera's photos are


MEASURES = (
    Measure("darker", "brighter", 0.2),
    Measure("lower in contrast", "higher in contrast", 0.25),
    Measure("more blurred", "sharper or noisier", 0.2),
    Measure("less colourful", "more colourful", 0.3),
    Measure("bluer", "redder", 0.15),
    Measure("less compressed", "more heavily compressed", 0.4),
)
SKETCH_WIDTH = 256
# A sketch is a short form of the model's features, which keeps their distances. It is 0 if the model gives none.
SIGNATURE = np.dtype([("measures", "<f2", (len(MEASURES),)), ("sketch", "<f2", (SKETCH_WIDTH,))])
Signatures = NDArray[np.void]
_BASELINE_ROW = np.dtype([("signature", SIGNATURE), ("group", "<u4"), ("is_trained_on", "?")])

_UNSEEN_STEP = 58  # the mean step of a JPEG's quantization at quality 50. Finer steps all count as none
_TWO_CONDITIONS = 0.8  # the share of the variance that a cut must explain. In a bell curve, it explains 0.64
_MEASURED_ROWS = 64  # of the pixels, at most


@dataclass(frozen=True)
class Baseline:
    """A baseline says what normal photos are like. Traffic may have its groups, such as classes, in any proportions."""

    rows: NDArray[np.void]  # in a random order. A photo that was not measured has NaN for its measures
    class_shares: NDArray[np.float32]

    @classmethod
    def of(
        cls, signatures: Signatures, groups: NDArray[Any], class_shares: NDArray[Any], is_trained_on: Any = False
    ) -> Self:
        """Return the baseline of some photos. If they are of two conditions, each group is parted into those."""
        rows = np.empty(len(signatures), _BASELINE_ROW)
        groups = np.unique(groups, return_inverse=True)[1]
        groups = 2 * groups + _second_condition(signatures, groups)
        rows["signature"], rows["group"], rows["is_trained_on"] = signatures, groups, is_trained_on
        return cls(np.random.default_rng(0).permutation(rows), class_shares.astype(np.float32))

    @classmethod
    def from_arrays(cls, file: Mapping[str, NDArray[Any]]) -> Self | None:
        """Read it from an `.npz` file. The references of a model from release 0.2.0 have none."""
        return cls(file["baseline"], file["class_shares"]) if "baseline" in file else None

    def as_arrays(self) -> dict[str, Any]:
        """Return what `from_arrays` reads."""
        return {"baseline": self.rows, "class_shares": self.class_shares}

    def followed_by(self, later: Self) -> Self:
        """Return the groups of both, with the later one's shares of the classes."""
        rows = np.concatenate([self.rows, later.rows])
        rows["group"][len(self.rows) :] += self.rows["group"].max() + 1
        return type(self)(rows, later.class_shares)


def signatures_of(measures: NDArray[np.float32], directions: NDArray[np.float32] | None) -> Signatures:
    """Return some photos' signatures, given their measures and the directions of their features."""
    found = np.zeros(len(measures), SIGNATURE)
    found["measures"] = measures
    if directions is not None:
        found["sketch"] = sketches_of(directions)
    return found


def sketches_of(directions: NDArray[np.float32]) -> NDArray[np.float32]:
    """Fold each row into a shorter one, with fixed random signs. This is a count sketch."""
    signed = np.pad(directions * _signs(directions.shape[1]), ((0, 0), (0, -directions.shape[1] % SKETCH_WIDTH)))
    return np.asarray(signed.reshape(len(directions), -1, SKETCH_WIDTH).sum(1))


def measure_photo(data: bytes, pixels: NDArray[np.uint8], preprocessing: Preprocessing) -> NDArray[np.float32]:
    """Return the `MEASURES` of a file, given the pixels that `preprocess_image` has made of it."""
    pixels = pixels[:: math.ceil(len(pixels) / _MEASURED_ROWS), :, :: -1 if preprocessing.channels == "bgr" else 1]
    planes = pixels.transpose(2, 0, 1).astype(np.float32, order="C")
    grey, colours = planes.mean(0), planes.mean((1, 2))
    light = colours.mean() + 8  # the constants keep a black or a flat photo's measures finite and steady
    fine = np.abs(grey[:, 2:] + grey[:, :-2] - 2 * grey[:, 1:-1]).sum()
    coarse = np.abs(grey[:, 4:] - grey[:, :-4]).sum()
    steps = getattr(Image.open(BytesIO(data), formats=FORMATS), "quantization", {}).get(0, [0])
    ratios = (
        light,
        (grey.std() + 2) / light,
        (fine / grey.size + 0.3) / (coarse / grey.size + 1),
        np.abs(planes - grey).mean() / light + 0.03,
        (colours[0] + 8) / (colours[-1] + 8),
        max(sum(steps) / len(steps) / _UNSEEN_STEP, 1),
    )
    return np.log(np.array(ratios, np.float32))


def _second_condition(signatures: Signatures, groups: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Return the photos of one of two conditions, such as night, if what varies most within groups has two ends."""
    points = signatures["sketch" if signatures["sketch"].any() else "measures"].astype(np.float64)
    for group in np.unique(groups):
        points[groups == group] -= points[groups == group].mean(0)
    places = points @ np.linalg.eigh(points.T @ points)[1][:, -1]
    ordered, below = np.sort(places), np.arange(1, len(places))
    explained = np.cumsum(ordered)[:-1] ** 2 * len(places) / (below * below[::-1])  # by a cut after each place
    if explained.max(initial=0) <= _TWO_CONDITIONS * np.sum(places**2):
        return np.zeros(len(places), np.bool_)
    return np.asarray(places > ordered[explained.argmax()])


@cache
def _signs(width: int) -> NDArray[np.float32]:
    """Stored sketches depend on these, and NumPy promises never to change the stream of `RandomState`."""
    return np.where(np.random.RandomState(0).rand(width) < 0.5, -1, 1).astype(np.float32)
