"""Decode batches of images for any framework. Their order and augmentation depend only on the seed and the epoch."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass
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
    _: KW_ONLY
    convert_to_srgb: bool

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
        decoded = decode_for(self.split.read(position), self.size, self.split.dataset.manifest.pixel_range)
        augment, random = AUGMENTATIONS[self.augmentation], Random(f"{self.seed}/{epoch}/{position}")
        image = decoded.resized(lambda one: augment(one, self.size, random), convert_to_srgb=self.convert_to_srgb)
        return np.asarray(image)


def _stack(images: Iterable[Pixels]) -> Pixels:
    return np.stack(list(images))
