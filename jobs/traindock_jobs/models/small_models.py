"""Build the small from-scratch networks in torch."""

from collections import OrderedDict

import torch
from torch import nn

from .small_networks import NORM_EPSILON, NORM_MOMENTUM, Conv, Floats, Layer, SmallNetwork


def create_small_model(network: SmallNetwork, classes: int, seed: int) -> nn.Module:
    """Build a small network as a torch module with the parts `early`, `last` and `fc`, and seeded weights."""
    *body, head = (_build_layer(layer, weights) for layer, weights in network.layers(classes, seed))
    cut = len(network.early)
    return nn.Sequential(OrderedDict(early=nn.Sequential(*body[:cut]), last=nn.Sequential(*body[cut:]), fc=head))


@torch.no_grad()
def _build_layer(layer: Layer, weights: Floats | None) -> nn.Module:
    if isinstance(layer, str):
        average = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten())
        return {"halve": nn.MaxPool2d(2), "flatten": nn.Flatten(), "average": average}[layer]
    main: nn.Conv2d | nn.Linear
    if isinstance(layer, Conv):
        main = nn.Conv2d(layer.inputs, layer.outputs, layer.side, padding=layer.padding, bias=not layer.norm)
        after = [nn.BatchNorm2d(layer.outputs, NORM_EPSILON, NORM_MOMENTUM), nn.ReLU()] if layer.norm else [nn.ReLU()]
    else:
        main = nn.Linear(layer.inputs, layer.outputs)
        after = [nn.ReLU()] if layer.relu else []
    main.weight.copy_(torch.from_numpy(weights))
    if main.bias is not None:
        main.bias.zero_()
    return nn.Sequential(main, *after) if after else main
