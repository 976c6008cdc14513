"""Prepare a dataset's images for a finished model, labelled with the model's own classes."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from traindock_core.images import preprocess_image, to_model_input
from traindock_core.preprocessing import Preprocessing

from ..data.sampler import sequential_batches
from ..datasets.stored import Split
from ..models.runners import Inputs, Runner
from ..reporting.monitor import Monitor
from ..tasks import Logits

_BATCH = 8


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
