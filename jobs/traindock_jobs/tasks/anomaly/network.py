"""Compare each patch of a photo's frozen features with the nearest in a bank of good ones."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from traindock_core.planning.inspection import Axis, Tiling

from .objective import STEEPNESS, WORST_PATCHES

_STRIDES = (8, 16)  # of a convolutional network's two levels
_DEPTHS = (1 / 3, 5 / 6)  # of a transformer's. The first sees texture, and the second shape
_PATCHES_AT_ONCE = 2048


class Patches(nn.Module):
    """Gives two levels of features of a whole canvas, from tiles. Each tile gives the part that it sees best."""

    def __init__(self, model: Any, tiling: Tiling) -> None:
        """`model` is one of timm's."""
        super().__init__()
        self.model, self._tiling = model, tiling
        strides = [one["reduction"] for one in model.feature_info]
        self._is_transformer = len(set(strides)) == 1
        if self._is_transformer:
            model.set_input_size(img_size=(tiling.down.tile, tiling.across.tile))
            self._levels = [round(depth * len(strides)) - 1 for depth in _DEPTHS]
        else:
            self._levels = [max(at for at, own in enumerate(strides) if own <= stride) for stride in _STRIDES]

    def forward(self, images: Tensor) -> list[Tensor]:
        """Return each level as (images, height, width, channels)."""
        down, across = self._tiling.down, self._tiling.across
        tiles = [images[:, :, y : y + down.tile, x : x + across.tile] for y in down.starts for x in across.starts]
        levels = self.model.forward_intermediates(
            torch.cat(tiles), indices=self._levels, norm=self._is_transformer, stop_early=True, intermediates_only=True
        )
        if not self._is_transformer:
            levels = [functional.avg_pool2d(one, 3, 1, 1, count_include_pad=False) for one in levels]
        return [self._stitched(one).permute(0, 2, 3, 1) for one in levels]

    def _stitched(self, level: Tensor) -> Tensor:
        down, across = self._tiling.down, self._tiling.across
        if self._tiling.tiles == 1:
            return level
        tiles = level.split(int(level.shape[0]) // self._tiling.tiles)
        rows = [_joined(tiles[at : at + across.count], across, 3) for at in range(0, len(tiles), across.count)]
        return _joined(rows, down, 2)


def _joined(tiles: Sequence[Tensor], axis: Axis, dimension: int) -> Tensor:
    cells = int(tiles[0].shape[dimension])
    margin = axis.overlap * cells // axis.tile // 2
    ends = ((margin * (at > 0), cells - margin * (at < len(tiles) - 1)) for at in range(len(tiles)))
    parts = (one.narrow(dimension, start, stop - start) for one, (start, stop) in zip(tiles, ends, strict=True))
    return torch.cat(list(parts), dimension)


class Nearest(nn.Module):
    """Gives each patch of one level its distance to the nearest row of a bank."""

    rows: Tensor
    centre: Tensor
    squares: Tensor

    def __init__(self, rows: Tensor) -> None:
        super().__init__()
        centred = rows.float() - (centre := rows.float().mean(0))  # so that the products lose fewer digits
        self.register_buffer("centre", centre)
        self.register_buffer("rows", -2 * centred.T.contiguous())
        self.register_buffer("squares", centred.square().sum(1))

    def forward(self, patches: Tensor) -> Tensor:
        """Take (images, height, width, channels), and return (images, 1, height, width)."""
        centred, rows_at_once = patches - self.centre, max(1, _PATCHES_AT_ONCE // int(patches.shape[2]))
        parts = (centred[:, at : at + rows_at_once] for at in range(0, int(patches.shape[1]), rows_at_once))
        least = torch.cat([(part @ self.rows + self.squares).amin(-1) for part in parts], 1)
        return (least + (centred * centred).sum(-1)).relu().sqrt().unsqueeze(1)


def map_of(distances: Sequence[Tensor], weights: Sequence[float]) -> Tensor:
    """Return the weighted sum of the levels' distances, as (images, height, width) of the finest."""
    size = [int(side) for side in distances[0].shape[2:]]
    fine = (one if one.shape[2] == size[0] else functional.interpolate(one, size, mode="bilinear") for one in distances)
    first, *others = (one * weight for one, weight in zip(fine, weights, strict=True))
    return sum(others, first).squeeze(1)


def score_of(maps: Tensor) -> Tensor:
    """Return each image's score."""
    return maps.flatten(1).topk(WORST_PATCHES).values.mean(1)


class Comparison(nn.Module):
    """Gives the logits of the verdicts, the mean features and the map. INT8 leaves the nodes of this name alone."""

    def __init__(self, banks: Sequence[Tensor], weights: Sequence[float]) -> None:
        super().__init__()
        self.levels, self._weights = nn.ModuleList(map(Nearest, banks)), weights
        self.threshold = 0.0

    def forward(self, levels: Sequence[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Take what `Patches` gives."""
        maps = map_of([nearest(one) for nearest, one in zip(self.levels, levels, strict=True)], self._weights)
        beyond, features = STEEPNESS * (score_of(maps) - self.threshold), levels[-1].mean((1, 2))
        zero = 0 * features[:, 0]  # as OpenVINO drops what no output depends on
        return torch.stack([beyond, zero], 1), features, maps


class Inspector(nn.Module):
    """The whole model, as it is exported."""

    def __init__(self, patches: Patches, comparison: Comparison) -> None:
        super().__init__()
        self.patches, self.comparison = patches, comparison

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Take normalized canvases."""
        outputs: tuple[Tensor, Tensor, Tensor] = self.comparison(self.patches(images))
        return outputs
