"""Decode batches of images for any framework. Their order and augmentation depend only on the seed and the epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.images import decode_for

from ..datasets.stored import Split
from .augmentations import AUGMENTATIONS
from .sampler import Indices

Pixels = NDArray[np.uint8]
_BATCHES_AHEAD = 2


@dataclass(frozen=True)
class PixelLoader:
    """Decodes and augments a split's images, in background threads unless `threads` is 0.

    Threads are enough because Pillow releases the GIL. Processes would need /dev/shm, which is small in containers.
    """

    split: Split
    size: int
    threads: int
    augmentation: str = "none"
    seed: int = 0
    _: KW_ONLY
    convert_to_srgb: bool

    def batches(self, groups: Sequence[Indices], epoch: int = 0) -> Iterator[Pixels]:
        """Yield one uint8 NHWC array for each group of positions in the split."""
        decode, positions = partial(self._pixels, epoch=epoch), (int(one) for group in groups for one in group)
        ahead = _BATCHES_AHEAD * max(map(len, groups), default=0)
        with thread_pool(max(1, self.threads), "decode") as pool:  # which starts no thread until it has a task
            images = map_ahead(pool, decode, positions, ahead) if self.threads else map(decode, positions)
            yield from (np.stack(list(islice(images, len(group)))) for group in groups)

    def _pixels(self, position: int, epoch: int) -> Pixels:
        decoded = decode_for(self.split.read(position), self.size, self.split.dataset.manifest.pixel_range)
        augment, random = AUGMENTATIONS[self.augmentation], Random(f"{self.seed}/{epoch}/{position}")
        image = decoded.resized(lambda one: augment(one, self.size, random), convert_to_srgb=self.convert_to_srgb)
        return np.asarray(image)
