"""Prepare a dataset's images for a finished model, labelled with the model's own classes."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from traindock_core.errors import Invalid
from traindock_core.images import preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from ..data.sampler import sequential_batches
from ..datasets.stored import Split
from ..models.runners import Inputs, Runner
from ..objectives import Logits
from ..reporting.monitor import Monitor

_BATCH = 8


def match_classes(wanted: Sequence[str], offered: Sequence[str]) -> list[int]:
    """Return each wanted class's position in `offered`, or -1 if it has no match.

    Case and separators are ignored, unless they are all that tells two offered classes apart.
    """
    exact = {name: at for at, name in enumerate(offered)}
    loose: dict[str, int] = {}
    for at, name in enumerate(offered):
        loose[_normalize(name)] = -1 if _normalize(name) in loose else at
    return [exact.get(name, loose.get(_normalize(name), -1)) for name in wanted]


def _normalize(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def filter_to_known_classes(split: Split, *models: Sequence[str]) -> Split:
    """Keep the images whose class every model has, and number their labels as the first model does."""
    classes = split.dataset.manifest.classes
    positions = np.array([match_classes(classes, known) for known in models])
    kept = positions.min(0)[split.labels] >= 0
    if not kept.any():
        theirs, ours = (", ".join(names[:5]) for names in (classes, models[-1]))
        message = f"No {split.name} image is of a class that the model has ({ours}…). The dataset has {theirs}…."
        raise Invalid("no_common_classes", message)
    return Split(split.name, split.rows[kept], positions[0][split.labels[kept]], split.dataset)


def covers_half_of_classes(split: Split, classes: int) -> bool:
    """Return whether the split has images of at least half of a model's classes.

    A few classes out of many say little about the model as a whole, and nothing about its confidence.
    """
    return 2 * len(set(split.labels.tolist())) >= classes


@dataclass(frozen=True)
class Samples:
    """A split's images, preprocessed as one model expects them."""

    split: Split
    preprocessing: Preprocessing
    threads: int
    monitor: Monitor

    def batches(self, size: int = _BATCH) -> Iterator[Inputs]:
        """Yield the inputs in order. Each call decodes them again, which is cheap and keeps memory use flat."""
        with ThreadPoolExecutor(self.threads) as pool:
            for group in self.monitor.timed(sequential_batches(len(self.split), size)):
                yield np.concatenate(list(pool.map(self.input, group)))

    def input(self, position: int) -> Inputs:
        """Return one preprocessed image, as a batch of one."""
        return to_model_input(preprocess_image(self.split.read(position), self.preprocessing)[None], self.preprocessing)

    def logits(self, runner: Runner) -> Logits:
        """Run a model over every image, and return its logits."""
        return np.concatenate([runner(batch) for batch in self.batches()])
