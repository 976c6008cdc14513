"""A head is the classifier that maps a backbone's features to logits."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

MLP_WIDTH = 256


def create_head(kind: str, features: int, classes: int) -> nn.Module:
    """Create a head with random weights: two layers if `kind` is `mlp`, and otherwise one linear layer."""
    if kind == "mlp":
        return nn.Sequential(nn.Linear(features, MLP_WIDTH), nn.ReLU(), nn.Linear(MLP_WIDTH, classes))
    return nn.Linear(features, classes)


def first_linear(head: nn.Module) -> nn.Linear:
    """Return the head's layer that takes the backbone's features."""
    return next(layer for layer in head.modules() if isinstance(layer, nn.Linear))


@torch.no_grad()
def start_classes_at(head: nn.Module, bias: NDArray[np.float32], classes: list[int]) -> None:
    """Make a head give some classes their `bias`, whatever the image."""
    *_, last = (layer for layer in head.modules() if isinstance(layer, nn.Linear))
    last.weight[classes], last.bias[classes] = 0, torch.from_numpy(bias)[classes]


class FeatureCentring(nn.Module):
    """Shifts features to mean zero and scales them all alike, so that one learning rate suits any backbone.

    It does nothing until it is fitted, and is folded into the head before export.
    """

    mean: Tensor
    scale: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("scale", torch.ones(()))

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean) / self.scale

    def fit(self, features: Tensor) -> None:
        """Set the mean and the scale from a sample of features, one row for each image."""
        features = features.float()
        self.mean.copy_(features.mean(0))
        # The floor is for datasets whose pictures are all alike.
        self.scale.copy_((features - self.mean).square().mean().sqrt().clamp(min=1e-3))

    @torch.no_grad()
    def compensate(self, linear: nn.Linear) -> None:
        """Make a layer that was trained on raw features give the same answers on centred ones."""
        linear.bias.add_(linear.weight @ self.mean)
        linear.weight *= self.scale

    @torch.no_grad()
    def fold_into(self, linear: nn.Linear) -> None:
        """Change a layer that was trained on centred features so that it gives the same answers on raw ones."""
        linear.weight /= self.scale
        linear.bias.sub_(linear.weight @ self.mean)
