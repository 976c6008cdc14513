"""Loaders give the network its batches, as tensors."""

from collections.abc import Iterable, Iterator
from typing import Protocol

import torch

from ..datasets.stored import Split
from .pixels import Indices, PixelLoader


class Loader(Protocol):
    """A source of batches from one split: either images or cached features."""

    @property
    def split(self) -> Split: ...

    def batches(self, groups: Iterable[Indices], epoch: int = 0) -> Iterator[torch.Tensor]:
        """Yield one tensor of inputs, on the host, for each group of positions in the split."""


class ImageLoader:
    """Loads batches of images as uint8 NHWC tensors."""

    def __init__(self, pixels: PixelLoader) -> None:
        self.split = pixels.split
        self._pixels = pixels

    def batches(self, groups: Iterable[Indices], epoch: int = 0) -> Iterator[torch.Tensor]:
        for batch in self._pixels.batches(groups, epoch):
            yield torch.from_numpy(batch)
