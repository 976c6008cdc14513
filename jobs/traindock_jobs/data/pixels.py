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

Indices = NDArray[np.int64]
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
        image = decode_for(self.split.read(position), self.size)
        random = Random(f"{self.seed}/{epoch}/{position}")
        return np.asarray(AUGMENTATIONS[self.augmentation](image, self.size, random))


def sequential_batches(count: int, batch_size: int) -> list[Indices]:
    """Split the positions below `count` into batches, in order. The last batch may be smaller."""
    return np.split(np.arange(count), range(batch_size, count, batch_size))


def shuffled_batches(count: int, batch_size: int, seed: int, epoch: int) -> list[Indices]:
    """Return an epoch's shuffled batches of positions, which hold every image once.

    A last batch of one image joins the batch before it, and one under half size is evened out with that batch. A few
    images would otherwise jolt the weights and batch norm's statistics just before validation.
    """
    order = np.random.default_rng([seed, epoch]).permutation(count)
    groups = np.split(order, range(batch_size, count - (batch_size > 1), batch_size))
    if len(groups) > 1 and 2 * len(groups[-1]) < batch_size:
        groups[-2:] = np.array_split(np.concatenate(groups[-2:]), 2)
    return groups


def _stack(images: Iterable[Pixels]) -> Pixels:
    return np.stack(list(images))
