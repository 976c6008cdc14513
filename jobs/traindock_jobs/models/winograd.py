"""Compute a frozen 3×3 convolution with a fraction of its multiplications, by Winograd's method (Lavin and Gray, 2016).

A map is cut into tiles. Each is transformed, multiplied cell by cell with the transformed weights, and transformed
back. All three steps are matrix products here. The result differs from a convolution's by about 3 in a million.
"""

import math
from functools import cache

import torch
from torch import Tensor, nn

_POINTS = (0, 1, -1, 2, -0.5, 0.5)  # at which polynomials are evaluated, with infinity. These round well
_TILE, _SPAN = 5, 7  # the side of a tile of the result, and of the input that it needs. Larger ones lose digits


class WinogradConvolution(nn.Module):
    """Gives the result of a 3×3 convolution with stride 1, and then ReLU, on square maps with their channels last."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        transform = _powers(3).float()
        self._weights = torch.einsum("ai,bj,ocij->abco", transform, transform, weight).flatten(0, 1).contiguous()
        self._bias = bias

    def forward(self, maps: Tensor) -> Tensor:
        count, channels, side, _ = maps.shape
        forth, back = _transforms(side)
        tiles = len(forth) // _SPAN
        rows = torch.matmul(forth, maps.permute(0, 2, 3, 1).reshape(count * side, side, channels))
        spectra = torch.matmul(forth, rows.view(count, side, -1)).view(count * tiles, _SPAN, tiles, _SPAN, channels)
        products = torch.bmm(spectra.permute(1, 3, 0, 2, 4).reshape(_SPAN**2, -1, channels), self._weights)
        spectra = products.view(_SPAN, _SPAN, count * tiles, tiles, -1).permute(2, 0, 3, 1, 4)
        rows = torch.matmul(back, spectra.reshape(count, len(forth), -1)).view(count * side, len(forth), -1)
        cells = torch.baddbmm(self._bias, back.expand(count * side, -1, -1), rows)
        return cells.relu_().view(count, side, side, -1).permute(0, 3, 1, 2)


def _powers(count: int) -> Tensor:
    """Return the matrix that evaluates a polynomial with `count` coefficients at each point."""
    finite = torch.vander(torch.tensor(_POINTS, dtype=torch.float64), count, increasing=True)
    return torch.cat([finite, torch.eye(count, dtype=torch.float64)[-1:]])


@cache
def _transforms(side: int) -> tuple[Tensor, Tensor]:
    """Return the matrices that transform all the tiles of a map's row, with its padding, and that transform back."""
    tiles = math.ceil(side / _TILE)
    forth = torch.zeros(tiles, _SPAN, tiles * _TILE + 2)
    for at in range(tiles):
        forth[at, :, at * _TILE : at * _TILE + _SPAN] = torch.linalg.inv(_powers(_SPAN)).T
    back = torch.block_diag(*[_powers(_TILE).T.float()] * tiles)
    return forth[..., 1 : side + 1].flatten(0, 1).contiguous(), back[:side].contiguous()
