"""A timm model with a new head, cut into the layers that are frozen and those that train."""

from pathlib import Path
from typing import Any

import timm
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.fx.experimental.optimization import fuse

from traindock_core import images
from traindock_core.backbones import Backbone
from traindock_core.errors import TraindockError

from ..devices.interface import DTYPES, Device
from .heads import Centring, first_linear, new_head
from .plan import Plan

_BATCH_NORM_MOMENTUM = 0.1


class Network:
    def __init__(
        self, backbone: Backbone, weights: Path, classes: int, plan: Plan, device: Device, *, keep_head: bool
    ) -> None:
        """`keep_head` says that the weights' own head is for these classes."""
        self._plan = plan
        self._is_training = False
        self._device = device
        self._layout = torch.channels_last if plan.channels_last else torch.contiguous_format
        self.model: Any = timm.create_model(backbone.weights, num_classes=classes)
        self.head = new_head(plan.head, backbone.features, classes)
        classifier = backbone.classifier
        setattr(self.model, classifier, self.head)
        self._kept_head = _load(self.model, weights, classifier, keep_head=keep_head)

        stages = [getattr(self.model, name) for name in backbone.early_stages + backbone.last_stage]
        cut = {"head": len(stages), "top": len(backbone.early_stages), "full": 0}[plan.strategy]
        self.frozen = self._placed(nn.Sequential(*stages[:cut]).requires_grad_(False).eval())
        self._frozen_dtype = torch.float32
        if cut and plan.batch_norm != "train_all":
            # A copy, so that the model keeps its own layers for export.
            self._frozen_dtype = DTYPES[plan.precision]
            self.frozen = self._placed(fuse(self.frozen)).to(self._frozen_dtype)
        self.body = nn.Sequential(*stages[cut:])
        self._centring = Centring(backbone.features)
        self.trainable = self._placed(nn.Sequential(self.body, self._centring, self.head))
        self._norms = [layer for layer in self.body.modules() if isinstance(layer, nn.BatchNorm2d)]
        self._mean, self._std = (
            255 * torch.tensor(values, device=device.target).view(1, 3, 1, 1) for values in (images.MEAN, images.STD)
        )

    def embed(self, inputs: Tensor) -> Tensor:
        """The frozen layers' output for uint8 images, NHWC. Anything else is taken to be that already."""
        if inputs.dtype != torch.uint8:
            return inputs.to(DTYPES[self._plan.precision])
        pixels = (inputs.permute(0, 3, 1, 2).float() - self._mean) / self._std
        with torch.no_grad(), self._device.autocast(self._plan.precision):
            features: Tensor = self.frozen(pixels.to(self._frozen_dtype).contiguous(memory_format=self._layout))
        return features

    def __call__(self, inputs: Tensor) -> Tensor:
        features = self.embed(inputs)
        with self._device.autocast(self._plan.precision):
            logits: Tensor = self.trainable(features)
        return logits.float()

    def changing_state(self) -> dict[str, Tensor]:
        """The network's own tensors, not copies, for all that training changes."""
        state = dict(self.trainable.state_dict())
        if self._plan.batch_norm == "train_all":
            state |= {f"frozen.{name}": buffer for name, buffer in self.frozen.named_buffers()}
        return state

    def prepare_step(self, step: int) -> None:
        if not self._is_training:
            self._is_training = True
            self.trainable.train(self._plan.batch_norm != "fixed")
            self.frozen.train(self._plan.batch_norm == "train_all")
        if self._plan.batch_norm == "trainable_only" and step < 1 / _BATCH_NORM_MOMENTUM:
            # A plain mean at first: a short run would otherwise end with statistics still half ImageNet's.
            for norm in self._norms:
                norm.momentum = 1 / (step + 1)

    def prepare_evaluation(self) -> None:
        self._is_training = False
        self.trainable.eval()
        self.frozen.eval()

    def centre_on(self, features: Tensor) -> None:
        self._centring.fit(features)
        if self._kept_head:
            self._centring.compensate(first_linear(self.head))

    def finished_model(self) -> nn.Module:
        """The ordinary timm model, in fp32 on the CPU. The network is of no further use."""
        self._centring.fold_into(first_linear(self.head))
        model: nn.Module = self.model.to("cpu", memory_format=torch.contiguous_format)
        return model.eval()

    def _placed(self, module: Any) -> nn.Module:
        placed: nn.Module = module.to(self._device.target, memory_format=self._layout)
        return placed


def _load(model: nn.Module, weights: Path, classifier: str, *, keep_head: bool) -> bool:
    """Load the backbone strictly, and the head if it is wanted and fits. Returns whether it was."""
    own = model.state_dict()
    try:
        stored = load_file(weights)
        own_head, stored_head = (
            {name: tensor for name, tensor in state.items() if name.startswith(f"{classifier}.")}
            for state in (own, stored)
        )
        keep_head = keep_head and own_head.keys() == stored_head.keys()
        if not keep_head:
            stored = {name: tensor for name, tensor in stored.items() if name not in stored_head} | own_head
        model.load_state_dict(stored)
    except (SafetensorError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise TraindockError("bad_weights", f"{weights} does not hold this backbone's weights: {cause}") from None
    return keep_head
