"""Decode batches of images for any framework. Their order and augmentation depend only on the seed and the epoch."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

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

    def batches(self, groups: Iterable[Indices], epoch: int = 0) -> Iterator[Pixels]:
        """Yield one uint8 NHWC array for each group of positions in the split."""
        if not self.threads:
            yield from (_stack(self._pixels(int(i), epoch) for i in group) for group in groups)
            return
        pool = ThreadPoolExecutor(self.threads, thread_name_prefix="decode")
        ahead: deque[list[Future[Pixels]]] = deque()
        try:
            for group in groups:
                ahead.append([pool.submit(self._pixels, int(i), epoch) for i in group])
                if len(ahead) > _BATCHES_AHEAD:
                    yield _stack(image.result() for image in ahead.popleft())
            while ahead:
                yield _stack(image.result() for image in ahead.popleft())
        finally:
            pool.shutdown(cancel_futures=True)

    def _pixels(self, position: int, epoch: int) -> Pixels:
        image = decode_for(self.split.read(position), self.size, self.split.dataset.manifest.pixel_range)
        random = Random(f"{self.seed}/{epoch}/{position}")
        return np.asarray(AUGMENTATIONS[self.augmentation](image, self.size, random))


def _stack(images: Iterable[Pixels]) -> Pixels:
    return np.stack(list(images))
