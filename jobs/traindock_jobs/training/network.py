"""A backbone with a new head, cut into the layers that are frozen and those that train."""

from pathlib import Path
from typing import Any

import timm
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.fx.experimental.optimization import fuse

from traindock_core.backbones import Backbone
from traindock_core.errors import TraindockError
from traindock_core.plan import Plan
from traindock_core.preprocessing import MEAN, STD

from ..devices.interface import DTYPES, Device
from ..small_networks import SMALL_NETWORKS
from .heads import Centring, first_linear, new_head
from .small_models import small_model

_BATCH_NORM_MOMENTUM = 0.1


class Network:
    def __init__(
        self,
        backbone: Backbone,
        weights: Path | None,
        classes: int,
        plan: Plan,
        device: Device,
        *,
        seed: int,
        keep_head: bool = False,
    ) -> None:
        """`keep_head` says that the weights' own head is for these classes."""
        self._plan = plan
        self._is_training = False
        self._device = device
        self._layout = torch.channels_last if plan.channels_last else torch.contiguous_format
        torch.manual_seed(seed)
        classifier = backbone.classifier
        self.model: Any
        if backbone.weights:
            self.model = timm.create_model(backbone.weights, num_classes=classes)
        else:
            self.model = small_model(SMALL_NETWORKS[backbone.name], classes, seed)
        if backbone.weights or plan.head != "linear":
            setattr(self.model, classifier, new_head(plan.head, backbone.features, classes))
        self.head: nn.Module = getattr(self.model, classifier)
        self._kept_head = weights is not None and _load(self.model, weights, classifier, keep_head=keep_head)

        stages = [getattr(self.model, name) for name in backbone.early_stages + backbone.last_stage]
        cut = {"head": len(stages), "top": len(backbone.early_stages), "full": 0}[plan.strategy]
        self.frozen: nn.Module = nn.Sequential(*stages[:cut]).requires_grad_(False).eval()
        self._frozen_dtype = torch.float32
        if cut and plan.batch_norm != "train_all":
            # A copy, so that the model keeps its own layers for export.
            self._frozen_dtype = DTYPES[plan.precision]
            self.frozen = self._placed(fuse(self.frozen))
            self.frozen = device.runtime.for_inference(self.frozen, plan.precision).to(self._frozen_dtype)
        else:
            self.frozen = self._placed(self.frozen)
        self.body = nn.Sequential(*stages[cut:])
        self._centring = Centring(backbone.features)
        self.trainable = self._plain = self._placed(nn.Sequential(self.body, self._centring, self.head))
        self._mean, self._std = (device.copy_in(255 * torch.tensor(values).view(1, 3, 1, 1)) for values in (MEAN, STD))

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
        """All that training changes."""
        state = dict(self.trainable.state_dict())
        if self._plan.batch_norm == "train_all":
            state |= {f"frozen.{name}": buffer for name, buffer in self.frozen.named_buffers()}
        return state

    def load_changing_state(self, state: dict[str, Tensor]) -> None:
        frozen = {name.removeprefix("frozen."): value for name, value in state.items() if name.startswith("frozen.")}
        if frozen:
            self.frozen.load_state_dict(frozen, strict=False)
        self.trainable.load_state_dict({name: value for name, value in state.items() if not name.startswith("frozen.")})

    def hand_to_runtime(self, optimizer: torch.optim.Optimizer) -> torch.optim.Optimizer:
        """Returns the optimizer to step with from now on."""
        self.trainable, optimizer = self._device.runtime.for_training(self._plain, optimizer, self._plan.precision)
        return optimizer

    def prepare_step(self, step: int) -> None:
        if not self._is_training:
            self._is_training = True
            self.trainable.train(self._plan.batch_norm != "fixed")
            self.frozen.train(self._plan.batch_norm == "train_all")
        if self._plan.batch_norm == "trainable_only" and step < 1 / _BATCH_NORM_MOMENTUM:
            # A plain mean at first: a short run would otherwise end with statistics still half ImageNet's.
            for norm in (layer for layer in self.trainable.modules() if isinstance(layer, nn.BatchNorm2d)):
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
        """The ordinary model, in fp32 on the CPU. The network is of no further use."""
        if self.trainable is not self._plain:
            self._plain.load_state_dict(self.trainable.state_dict())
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
