"""Tell whether an image is like a model's training images, from a bounded sample of their features.

An image's similarity is the mean cosine to its three nearest references, much as in Sun and others (2022).
That tells little for some models, such as those that learned from small images. So each is tried on drawn `strangers`.
"""

import json
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.predictions import NearImage
from traindock_core.formats import FORMAT, require_readable
from traindock_core.signatures import Baseline, sketches_of

Floats = NDArray[np.float32]

NEIGHBOURS = 3
SHORTEST_LENGTH = 1e-6  # that a vector is divided by
_DEFAULT_RATE = 0.05
_FEWEST_TO_FIT_ON = 60  # of which the default rate is three
_NEAREST_LISTED = 5
# Of the strangers. Unless a model flags most, it means nothing that an image is not flagged.
_LEAST_SHARE, _AMPLE_SHARE = 2 / 3, 0.9


@dataclass(frozen=True, kw_only=True)
class References:
    """These are the contents of `references.npz`: what `unknown`, explanations and drift need beside the model."""

    directions: Floats  # of the sample's features, one row for each image
    images: tuple[NearImage, ...]
    real_similarities: Floats  # of real images that are not in the sample
    stranger_similarities: Floats | None = None  # a file of format 2 lacks them
    place_head: bytes = b""  # ONNX, from `taps`
    baseline: Baseline | None = None

    @classmethod
    def fit(cls, features: Floats, images: tuple[NearImage, ...], validation_features: Floats) -> Self:
        """Keep a sample's features, and measure how near real images come to them.

        A small validation split is made up with images of the sample, each measured against the others.
        Each image's nearest reference is left out: it may be a shot of the same scene, which a new photo will not have.
        """
        directions = directions_of(features).astype(np.float16).astype(np.float32)  # as they will be stored
        extra = directions[: max(0, _FEWEST_TO_FIT_ON - len(validation_features))]
        to_others = np.sort(extra @ directions.T)[:, :-1]
        cosines = np.sort(directions_of(validation_features) @ directions.T), to_others
        similarities = [_mean_of_nearest(one[:, :-1] if one.shape[1] > 1 else one) for one in cosines]
        return cls(directions=directions, images=images, real_similarities=np.concatenate(similarities))

    def tried_on(self, stranger_features: Floats) -> Self:
        """Return the references with a measure of how near the `strangers` come to them."""
        return replace(self, stranger_similarities=self.similarities(stranger_features))

    def threshold(self, rate: float | None = None) -> float | None:
        """Return the similarity below which about this share of real images fall, or fewer.

        Return None if the model cannot tell: neither this rate nor the default flags enough of the strangers.
        """
        rate = _DEFAULT_RATE if rate is None else rate
        # A small split shows little of the rarest real images. So a model that can afford it leaves them a margin.
        margin = self._share_flagged(self._quantile(_DEFAULT_RATE, margin=True)) >= _AMPLE_SHARE
        if self._share_flagged(self._quantile(max(rate, _DEFAULT_RATE), margin=margin)) < _LEAST_SHARE:
            return None
        return self._quantile(rate, margin=margin) if rate else -1.0

    def similarities(self, features: Floats) -> Floats:
        """Return how much each image is like the training images, from -1 to 1."""
        return _mean_of_nearest(self._cosines(features))

    def nearest(self, features: Floats) -> list[NearImage]:
        """Return the images of the sample that are most like the first of some images."""
        cosines = self._cosines(features[:1])[0]
        order = np.argsort(-cosines, kind="stable")[:_NEAREST_LISTED]
        return [replace(self.images[at], similarity=round(float(cosines[at]), 4)) for at in order]

    def refitted(self, before: Floats, after: Floats) -> Self:
        """Return the references for an optimized model, given the same images' features from its parent and from it."""
        shift = np.mean(self.similarities(after) - self.similarities(before))
        baseline = self.baseline and replace(self.baseline, rows=self.baseline.rows.copy())
        if baseline:
            baseline.rows["signature"]["sketch"] += sketches_of(directions_of(after) - directions_of(before)).mean(0)
        similarities = self.real_similarities + shift
        return replace(self, real_similarities=similarities, stranger_similarities=None, baseline=baseline)

    def save(self, path: Path) -> None:
        """Write the references to a file."""
        about = json.dumps({"format": FORMAT, "images": [asdict(image) for image in self.images]}).encode()
        strangers = () if self.stranger_similarities is None else self.stranger_similarities
        np.savez(
            path,
            about=np.frombuffer(about, np.uint8),
            directions=self.directions.astype(np.float16),
            real_similarities=self.real_similarities,
            stranger_similarities=np.asarray(strangers, np.float32),
            place_head=np.frombuffer(self.place_head, np.uint8),
            **(self.baseline.as_arrays() if self.baseline else {}),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(path, allow_pickle=False) as file:
            about = json.loads(file["about"].tobytes())
            require_readable(about["format"], path.name)
            strangers = file.get("stranger_similarities", ())
            return cls(
                directions=file["directions"].astype(np.float32),
                images=tuple(NearImage(**image) for image in about["images"]),
                real_similarities=file["real_similarities"],
                stranger_similarities=strangers if len(strangers) else None,
                place_head=file["place_head"].tobytes(),
                baseline=Baseline.from_arrays(file),
            )

    def _quantile(self, rate: float, *, margin: bool) -> float:
        """With a margin, the rate is first lowered by its standard error."""
        error = math.sqrt(rate * (1 - rate) / len(self.real_similarities)) if margin else 0
        return round(float(np.quantile(self.real_similarities, max(rate - error, rate / 4))), 5)

    def _share_flagged(self, threshold: float) -> float:
        """Return the share of the strangers that are below a threshold, or 1 if they have not been tried."""
        return 1 if self.stranger_similarities is None else float(np.mean(self.stranger_similarities < threshold))

    def _cosines(self, features: Floats) -> Floats:
        # Row by row: a matrix product would wake BLAS's threads, which then spin while the engine runs the next image.
        return np.asarray(self.directions[:, None] @ directions_of(features)[:, None, :, None])[..., 0, 0]


def directions_of(features: Floats) -> Floats:
    """Return unit vectors of the features' signed square roots, so that a few strong features cannot decide."""
    roots = np.sign(features) * np.sqrt(np.abs(features))
    return np.asarray(roots / np.maximum(np.linalg.norm(roots, axis=1, keepdims=True), SHORTEST_LENGTH))


def _mean_of_nearest(cosines: Floats) -> Floats:
    return np.asarray(np.sort(cosines)[:, -NEIGHBOURS:].mean(1))
