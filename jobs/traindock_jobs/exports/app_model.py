"""Build the network that a phone's file is converted from: pixels in, and calibrated probabilities out."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from traindock_core.errors import TraindockError
from traindock_core.planning.backbones import describe_backbone

from ..models.architectures import skip_blocks
from ..models.config import read_config
from ..models.torch_models import load_model
from .interface import CannotConvert, ExportSource


class AppModel(nn.Module):
    """Takes RGB floats from 0 to 255, with the channels first."""

    mean: Tensor
    scale: Tensor

    def __init__(self, source: ExportSource) -> None:
        super().__init__()
        model, self._objective = source.record, source.objective
        self.network = load_model(source.file, read_config(source.file.parent), len(model.classes))
        if model.skips_last_blocks and (skippable := describe_backbone(str(model.backbone)).skippable):
            self.network = skip_blocks(self.network, skippable.blocks)
        mean, std = (
            255 * torch.tensor(one).view(1, -1, 1, 1) for one in (model.preprocessing.mean, model.preprocessing.std)
        )
        self.register_buffer("mean", mean)
        self.register_buffer("scale", 1 / std)
        self._is_bgr = model.preprocessing.channels == "bgr"

    def forward(self, pixels: Tensor) -> Tensor:
        """Return each class's probability."""
        pixels = pixels.flip(1) if self._is_bgr else pixels
        logits: Tensor = self.network((pixels - self.mean) * self.scale) / (self._objective.temperature or 1)
        return logits.softmax(1) if self._objective.activation == "Softmax" else logits.sigmoid()


def describe_for_apps(source: ExportSource) -> dict[str, str]:
    """Return what an app must know besides the file's input and output, as the portable file's metadata has it."""
    model, thresholds = source.record, source.objective.thresholds
    described = {"classes": json.dumps(list(model.classes), ensure_ascii=False), "model": model.id}
    described |= {"crop_mode": model.preprocessing.crop_mode, "crop_pct": str(model.preprocessing.crop_pct)}
    return (
        described | model.preprocessing.as_metadata() | ({"thresholds": json.dumps(thresholds)} if thresholds else {})
    )


@contextmanager
def converting(source: ExportSource, maker: str) -> Iterator[None]:
    """Turn a converter's failure into an error that names the network."""
    try:
        yield
    except (OSError, MemoryError, TraindockError):
        raise
    except Exception as error:  # the converters' exceptions share no base
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
        message = f"{maker} cannot convert {source.record.backbone or source.record.id} on this worker. {cause}"
        raise CannotConvert(message) from error
