"""Run a ResNet's frozen blocks on a CPU with no pass over the maps but those of the convolutions.

oneDNN adds the bias and the shortcut, and applies ReLU, while a result is still in registers. torch's compiler calls
the same operators, but needs a C++ compiler and takes longer than it would save.
"""

from typing import Any

import torch
from timm.models.resnet import BasicBlock, Bottleneck
from torch import Tensor, nn

from .winograd import WinogradConvolution

_FEWEST_CHANNELS_FOR_WINOGRAD = 128  # with fewer, its transforms cost more than it saves
_LARGEST_MAP_FOR_WINOGRAD = 32  # its transforms grow with the cube of the side


class _FusedConvolution(nn.Module):
    """Gives a convolution's result plus any `shortcut`, and then ReLU unless it `is_linear`."""

    def __init__(self, layer: Any, *, is_linear: bool = False) -> None:
        super().__init__()
        self._weight, self._bias = layer.weight.detach(), layer.bias.detach()
        self._geometry = [list(layer.padding), list(layer.stride), list(layer.dilation), layer.groups]
        self._activation = "none" if is_linear else "relu"
        self._packed: dict[torch.Size, Tensor] = {}  # the weights in oneDNN's order, which depends on the input's shape
        is_plain = self._geometry == [[1, 1], [1, 1], [1, 1], 1] and layer.kernel_size == (3, 3) and not is_linear
        is_worth_it = layer.in_channels >= _FEWEST_CHANNELS_FOR_WINOGRAD
        self._winograd = WinogradConvolution(self._weight, self._bias) if is_plain and is_worth_it else None

    def forward(self, maps: Tensor, shortcut: Tensor | None = None) -> Any:
        if self._winograd and shortcut is None and maps.shape[2] == maps.shape[3] <= _LARGEST_MAP_FOR_WINOGRAD:
            return self._winograd(maps)
        onednn, size = torch.ops.mkldnn, maps.shape
        if size not in self._packed:
            self._packed[size] = onednn._reorder_convolution_weight(self._weight, *self._geometry, list(maps.shape))
        operands = maps, self._packed[size], self._bias, *self._geometry
        if shortcut is None:
            return onednn._convolution_pointwise(*operands, self._activation, [], "")
        return onednn._convolution_pointwise_.binary(shortcut, *operands, "add", None, self._activation, [], "")


class _FusedBlock(nn.Module):
    """Gives a residual block's result, in the memory of its input."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        *early, last = (layer for layer in block.children() if isinstance(layer, nn.Conv2d))
        self._early, self._last = nn.Sequential(*map(_FusedConvolution, early)), _FusedConvolution(last)
        self._shortcut = _FusedConvolution(block.downsample[0], is_linear=True) if block.downsample else nn.Identity()

    def forward(self, maps: Tensor) -> Any:
        return self._last(self._early(maps), self._shortcut(maps))


def can_fuse() -> bool:
    """Return whether this is an x86 CPU with oneDNN. Other processors have not been measured."""
    return torch.backends.cpu.get_cpu_capability().startswith("AVX") and bool(torch.backends.mkldnn.is_available())


def fuse_blocks(frozen: nn.Module) -> None:
    """Replace each plain residual block, in fp32 with its batch norms folded. It can then be neither moved nor cast."""
    for name, child in frozen.named_children():
        layers = {type(one) for one in child.modules()} - {type(child), nn.Sequential, nn.Identity}
        if type(child) in (BasicBlock, Bottleneck) and layers == {nn.Conv2d, nn.ReLU}:
            setattr(frozen, name, _FusedBlock(child))
        else:
            fuse_blocks(child)
