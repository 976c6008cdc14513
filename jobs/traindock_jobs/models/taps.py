"""Export a trained network with names on two of its inner tensors, and the small head that draws its heat maps.

They become outputs only as Traindock loads the model, so `model.onnx` keeps a single output. Both survive quantization.
The head is stored in `references.npz`, which no download includes.
"""

import io
import math
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from .runners import FEATURE_MAP, FEATURES
from .torch_models import export_onnx, trace_to_onnx


class _Tapped(nn.Module):
    """Computes what the model does, and also returns its features and its feature map."""

    def __init__(self, model: nn.Module, classifier: str) -> None:
        super().__init__()
        self.model: Any = model
        self._classifier = classifier

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        model = self.model
        is_small = isinstance(model, nn.Sequential)
        feature_map = model.last[:-1](model.early(images)) if is_small else model.forward_features(images)
        return *self.from_map(feature_map), feature_map

    def from_map(self, feature_map: Tensor) -> tuple[Tensor, Tensor]:
        """Return the logits and the features."""
        model = self.model
        is_small = isinstance(model, nn.Sequential)
        features = model.last[-1](feature_map) if is_small else model.forward_head(feature_map, pre_logits=True)
        return model.get_submodule(self._classifier)(features), features


class _PlaceHead(nn.Module):
    """Gives each place of one image's feature map the logits that the image would have if it were all like that place.

    With average pooling and a linear head, this is the class activation map of Zhou and others (2016).
    """

    def __init__(self, tapped: _Tapped, shape: torch.Size) -> None:
        super().__init__()
        self.tapped = tapped
        self._prefix = getattr(tapped.model, "num_prefix_tokens", 0)
        self._is_tokens = len(shape) == 3
        self._channels_last = getattr(tapped.model, "output_fmt", None) == "NHWC"
        side = math.isqrt(shape[1] - self._prefix)
        self._grid = (side, side) if self._is_tokens else shape[1:3] if self._channels_last else shape[2:]

    def forward(self, feature_map: Tensor) -> Tensor:
        if self._is_tokens:  # a patch stands in for the class token too
            places = feature_map[0, self._prefix :, None].repeat(1, self._prefix + 1, 1)
        elif self._channels_last:
            places = feature_map[0].flatten(0, 1)[:, None, None]
        else:
            places = feature_map[0].flatten(1).T[:, :, None, None]
        return self.tapped.from_map(places)[0].reshape(*self._grid, -1)


def export_with_taps(model: nn.Module, classifier: str, image_size: int, path: Path) -> bytes:
    """Write the model as ONNX, and return its place head as ONNX. That is empty if its feature map has no places.

    The tapped tensors are named but are not outputs, as programs that run the file expect only `logits`.
    """
    tapped = _Tapped(model, classifier).eval()
    export_onnx(tapped, image_size, exported := io.BytesIO(), (FEATURES, FEATURE_MAP))
    traced = onnx.load_from_string(exported.getvalue())
    del traced.graph.output[1:]
    path.write_bytes(traced.SerializeToString())
    with torch.no_grad():
        shape = tapped(torch.zeros(1, 3, image_size, image_size))[2].shape
    return _export_place_head(tapped, shape) if len(shape) > 2 else b""


def _export_place_head(tapped: _Tapped, shape: torch.Size) -> bytes:
    try:
        trace_to_onnx(
            _PlaceHead(tapped, shape).eval(),
            torch.zeros(shape),
            exported := io.BytesIO(),
            [FEATURE_MAP, "logits"],
            None,
        )
    except RuntimeError:  # an unlisted backbone's head may take only whole maps, or its tokens form no square
        return b""
    return exported.getvalue()
