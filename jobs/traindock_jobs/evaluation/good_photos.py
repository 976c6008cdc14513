"""Say which photos that are labelled good cannot be taken at their word."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Advice
from traindock_core.errors import Invalid

from ..datasets.fingerprints import thumbnail_parts
from ..datasets.stored import Split, StoredDataset
from ..tasks.anomaly.objective import FAULTY, NORMAL
from ..tasks.objective import Logits, Mask
from .baseline import CAPTURED, origins_of
from .line import count_outliers

_BLANK_CONTRAST, _CLEAR_CONTRAST, _OTHER_BRIGHTNESS = 2, 10, 40  # of a thumbnail, in grey levels
_FEWEST_UNCAPTURED = 20
_NAMES_SHOWN = 5


def without_blank_photos(dataset: StoredDataset) -> tuple[StoredDataset, list[Advice]]:
    """Leave out the good photos that show nothing, unlike the rest. In the bank, one would let a covered lens pass."""
    every = dataset.split("all")
    good = every.only(every.labels == NORMAL)
    if not len(good):
        return dataset, []
    greys = thumbnail_parts(dataset.fingerprints()["thumbnail"][good.rows].tolist())[0]
    contrast, brightness = greys.std(1), greys.mean(1)
    is_unlike = (np.median(contrast) > _CLEAR_CONTRAST) | (abs(brightness - np.median(brightness)) > _OTHER_BRIGHTNESS)
    if not len(blank := np.flatnonzero((contrast < _BLANK_CONTRAST) & is_unlike)):
        return dataset, []
    kept, names = dataset.without(np.isin(np.arange(len(dataset.index)), good.rows[blank])), _listed(good, blank)
    if "validation" not in kept.manifest.splits:
        raise Invalid("too_few_images", f"All the validation images are blank: {names}. Remove them, and upload again.")
    return kept, [Advice("blank_good_parts", f"These good photos are blank, and were left out: {names}.")]


def are_fair_for_line(dataset: StoredDataset) -> Mask:
    """Return which rows a line may be drawn on. An endpoint captures good photos mostly because it flagged them."""
    is_captured: Mask = (origins_of(dataset) == CAPTURED) & (dataset.index["label"] == NORMAL)
    train = dataset.split("train").rows
    return ~is_captured if np.sum(~is_captured[train]) >= _FEWEST_UNCAPTURED else np.ones_like(is_captured)


def unusual_good_parts(drawn_on: Split, logits: Logits) -> Iterator[Advice]:
    """Yield a warning that names the good photos whose scores are far above the others'."""
    good = np.flatnonzero(drawn_on.labels == NORMAL)
    scores = logits[good, FAULTY].astype(np.float64)
    if count := count_outliers(np.sort(scores)):
        yield Advice(
            "unusual_good_parts",
            f"These photos are labelled good, and are far from all the others: "
            f"{_listed(drawn_on, good[np.argsort(-scores)[:count]])}. They did not move the line, but the model passes "
            "photos like those that it trained on. Remove any that are faulty, and train again.",
        )


def _listed(split: Split, positions: NDArray[np.intp]) -> str:
    return ", ".join(split.names(positions[:_NAMES_SHOWN])) + ", …" * (len(positions) > _NAMES_SHOWN)
