"""Train convolutions over small feature maps as matrix products.

On a map of a few dozen cells, a CPU's convolution spends much of each step on reordering its weights and their
gradient. A matrix product reads them as they lie.
"""

import torch
from torch import Tensor, nn


class MatrixConvolution(nn.Conv2d):
    """Gives a convolution's result, but for rounding. It is quick where input and weights have their channels last."""

    def forward(self, input: Tensor) -> Tensor:
        (kernel, _), (stride, _), margin = self.kernel_size, self.stride, int(self.padding[0])
        cells = input.permute(0, 2, 3, 1)
        if margin:
            cells = nn.functional.pad(cells, (0, 0, *[margin] * 4))
        if kernel == 1:
            patches = cells[:, ::stride, ::stride].contiguous()
        else:
            count, height, width, _ = cells.shape
            places = torch.arange(height * width, device=input.device).view(height, width)
            windows = places.unfold(0, kernel, stride).unfold(1, kernel, stride)
            patches = cells.flatten(1, 2).index_select(1, windows.flatten()).view(count, *windows.shape[:2], -1)
        return nn.functional.linear(patches, self.weight.permute(0, 2, 3, 1).flatten(1), self.bias).permute(0, 3, 1, 2)


def use_matrix_products(module: nn.Module) -> None:
    """Make each ordinary square convolution in the module a `MatrixConvolution`. Its weights stay as they are."""
    for layer in module.modules():
        if type(layer) is nn.Conv2d and _is_ordinary(layer):
            layer.__class__ = MatrixConvolution


def use_convolutions(module: nn.Module) -> None:
    """Undo `use_matrix_products`, so that the module exports as the network that it is."""
    for layer in module.modules():
        if type(layer) is MatrixConvolution:
            layer.__class__ = nn.Conv2d  # type: ignore[assignment]


def _is_ordinary(layer: nn.Conv2d) -> bool:
    is_square = all(len(set(pair)) == 1 for pair in (layer.kernel_size, layer.stride, layer.padding))
    return is_square and (layer.groups, layer.dilation, layer.padding_mode) == (1, (1, 1), "zeros")
