"""Augment cached features, so that each epoch sees an image anew although the frozen layers ran only once.

A step then also has less arithmetic, as the trainable layers get only a part of each image's features.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from .sampler import random_draws


@dataclass(frozen=True)
class FeatureCrop:
    """Cuts a random square out of each feature map. `share` is of the map's side."""

    share: float
    side: int  # of a whole map, in cells
    seed: int

    @property
    def _kept(self) -> int:
        return round(self.share * self.side)

    def windows(self, count: int, epoch: int) -> Tensor:
        """Return the place of each window's first cell, counted row by row."""
        top, left = (random_draws(count, 2, self.seed, epoch) * (self.side - self._kept + 1)).astype("int64").T
        return torch.from_numpy(top * self.side + left)

    def __call__(self, maps: Tensor, windows: Tensor) -> Tensor:
        """Cut each map's window out. The maps have their channels last, before and after."""
        count, side, kept = len(maps), self.side, self._kept
        steps, images = (torch.arange(length, device=maps.device) for length in (kept, count))
        cells = (images * side**2 + windows).view(-1, 1, 1) + (steps * side).view(-1, 1) + steps
        return maps.flatten(0, 2).index_select(0, cells.flatten()).view(count, kept, kept, -1)
