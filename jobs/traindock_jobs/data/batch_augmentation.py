"""Crop and mirror whole batches on the device.

A crop is two matrix products, one for each axis. Every device has those, where DirectML and MPS lack `grid_sample`.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from .sampler import random_draws

_MOST_VALUES_AT_ONCE = 16_000_000  # a few copies of them are held in fp32, whatever the micro-batch size
_LEAST_AREA = 0.5
_MOST_LOG_STRETCH = 0.15  # of a crop's shape, against that of the whole image


@dataclass(frozen=True)
class BatchAugmentation:
    """One of the augmentations `flip`, `crop` and `crop_flip`, which gives images of `size` pixels."""

    name: str
    size: int
    seed: int

    def windows(self, count: int, epoch: int) -> Tensor:
        """Return each image's left edge, width, top edge and height, as shares of its side.

        A mirrored window begins at its right edge, and has a negative width.
        """
        area, stretch, across, down, mirror = random_draws(count, 5, self.seed, epoch).T
        width = height = np.ones(count)
        if "crop" in self.name:
            side, stretch = (
                np.sqrt(_LEAST_AREA + (1 - _LEAST_AREA) * area),
                np.exp(_MOST_LOG_STRETCH * (2 * stretch - 1)),
            )
            width, height = np.minimum(1, side * stretch), np.minimum(1, side / stretch)
        left, top = across * (1 - width), down * (1 - height)
        if "flip" in self.name:
            left, width = np.where(mirror < 0.5, [left + width, -width], [left, width])
        return torch.from_numpy(np.stack([left, width, top, height], 1)).float()

    def __call__(self, images: Tensor, windows: Tensor) -> Tensor:
        """Cut each image's window out, and resize it. The images are uint8 NHWC, before and after."""
        step = max(1, _MOST_VALUES_AT_ONCE // images[0].numel())
        return torch.cat([self._cut(*part) for part in zip(images.split(step), windows.split(step), strict=True)])

    def _cut(self, images: Tensor, windows: Tensor) -> Tensor:
        count, side, _, channels = images.shape
        columns, rows = (self._resampling(windows[:, at], windows[:, at + 1], side) for at in (0, 2))
        values = images.float()
        for matrices in (rows, columns):  # each turn resamples the second axis, and then swaps it with the third
            values = torch.bmm(matrices, values.reshape(count, side, -1))
            values = values.view(count, self.size, -1, channels).transpose(1, 2)
        return (values + 0.5).to(torch.uint8).contiguous()

    def _resampling(self, start: Tensor, length: Tensor, side: int) -> Tensor:
        """Return, for each image, the weight of every source pixel in every output pixel along one axis."""
        outputs, sources = (torch.arange(n, dtype=torch.float32, device=start.device) + 0.5 for n in (self.size, side))
        step = (length * (side / self.size)).view(-1, 1, 1)
        centres = start.view(-1, 1, 1) * side + step * outputs.view(1, -1, 1)
        # Bilinear, with a filter that widens where the image shrinks, so that fine patterns do not alias.
        weights = (1 - (centres - sources).abs() / step.abs().clamp(min=1)).clamp(min=0)
        return weights / weights.sum(2, keepdim=True)
