"""Create a network, and split it into parts that share its weights."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from traindock_core.planning.backbones import Backbone

from .small_models import create_small_model
from .small_networks import SMALL_NETWORKS


def create_model(backbone: Backbone, classes: int, image_size: int, seed: int = 0, *, blank: bool = False) -> nn.Module:
    """Create a backbone's network, without its pretrained weights.

    With `blank`, the caller must assign the weights, which saves drawing random ones.
    """
    if backbone.weights is None:
        return create_small_model(SMALL_NETWORKS[backbone.name], classes, seed)
    arguments = {"num_classes": classes, **model_arguments(backbone, image_size)}
    if blank:
        try:
            with torch.device("meta"):
                model = timm.create_model(backbone.weights, **arguments)
            # A buffer that is not stored, such as a table of positions, would stay blank.
            if {name for name, _ in model.named_buffers()} <= model.state_dict().keys():
                return model
        except RuntimeError:  # it reads a value as it is built
            pass
    return timm.create_model(backbone.weights, **arguments)


def model_arguments(backbone: Backbone, image_size: int) -> dict[str, Any]:
    """Return the extra arguments that timm needs to build this backbone for an image size."""
    return {"img_size": image_size} if backbone.size_step else {}


def set_module(model: nn.Module, path: str, module: nn.Module) -> None:
    """Replace the submodule at a dotted path, such as `head.fc`."""
    owner, _, name = path.rpartition(".")
    setattr(model.get_submodule(owner), name, module)


class _Part(nn.Module):
    """Runs a timm model's `forward_features`, its `forward_head`, or both, and stops before the classifier."""

    def __init__(self, model: nn.Module, *, features: bool, head: bool) -> None:
        super().__init__()
        self.model: Any = model
        self._features, self._head = features, head

    def forward(self, values: Tensor) -> Tensor:
        values = self.model.forward_features(values) if self._features else values
        return self.model.forward_head(values, pre_logits=True) if self._head else values


def without_classifier(model: nn.Module, classifier: str) -> nn.Module:
    """Return the part of the model that maps pixels to the classifier's input. It shares the model's weights."""
    if isinstance(model, nn.Sequential):
        return model[:-1]
    return _Part(_without(model, [classifier]), features=True, head=True)


def split_at_stage(model: nn.Module, classifier: str, last_stage: Sequence[str]) -> tuple[nn.Module, nn.Module]:
    """Split the model in two: from pixels to the last stage's input, and from there to the classifier's input."""
    if isinstance(model, nn.Sequential):
        return model[0], model[1]
    children = [name for name, _ in model.named_children()]
    end = children.index(last_stage[-1].partition(".")[0]) + 1
    front = _without(model, [*last_stage, *children[end:]])
    tail = _without(model, [*children[:end], classifier])
    tail._parameters = {}  # a transformer's class token and positions
    stages = [model.get_submodule(name) for name in last_stage]
    return _Part(front, features=True, head=False), nn.Sequential(*stages, _Part(tail, features=False, head=True))


@torch.no_grad()
def skip_blocks(model: nn.Module, blocks: Sequence[str]) -> nn.Module:
    """Return the model without these residual blocks.

    The original keeps them, so that timm can load it, but they are zeroed there and add nothing.
    """
    for name in blocks:
        *_, last = (layer for layer in model.get_submodule(name).modules() if isinstance(layer, nn.BatchNorm2d))
        last.weight.zero_()
        last.bias.zero_()
    return _without(model, blocks)


@torch.no_grad()
def round_to_int8(model: nn.Module) -> None:
    """Round dense layers' weights to 255 levels for each output. Folding a batch norm keeps them on such levels."""
    for layer in model.modules():
        if isinstance(layer, nn.Conv2d | nn.Linear) and getattr(layer, "groups", 1) == 1:
            weights = layer.weight
            step = (weights.abs().amax(tuple(range(1, weights.ndim)), keepdim=True) / 127).clamp(min=1e-20)
            weights.copy_((weights / step).round() * step)


def fold_batch_norm(part: nn.Module) -> nn.Module:
    """Return a copy for inference, in which each batch norm that follows a convolution is folded into it."""
    return _fold(copy.deepcopy(part))


def _fold(part: nn.Module) -> nn.Module:
    before = None
    for name, child in list(part.named_children()):
        if isinstance(child, nn.BatchNorm2d) and before and child.running_mean is not None:
            convolution: Any = part.get_submodule(before)
            setattr(part, before, fuse_conv_bn_eval(convolution, child))
            setattr(part, name, getattr(child, "act", nn.Identity()))  # timm's own norms hold their activation
        else:
            _fold(child)
        # Not a subclass that standardises its weights as it runs.
        before = name if type(child).__name__ in ("Conv2d", "Conv2dSame") else None
    return part


def _without(model: nn.Module, paths: Iterable[str]) -> nn.Module:
    """Return a model that shares this one's weights, with the modules at `paths` replaced by identities."""
    model = _shallow_copy(model)
    for path in paths:
        name, _, rest = path.partition(".")
        setattr(model, name, _without(model.get_submodule(name), [rest]) if rest else nn.Identity())
    return model


def _shallow_copy(module: nn.Module) -> nn.Module:
    twin = copy.copy(module)
    twin._modules = dict(module._modules)
    return twin
