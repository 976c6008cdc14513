"""Assemble the network that a job trains, from a backbone and a new head."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from traindock_core.planning.backbones import Backbone
from traindock_core.planning.plan import Plan

from ..devices.interface import DTYPES, Device
from .architectures import (
    create_model,
    fold_batch_norm,
    round_to_int8,
    set_module,
    skip_blocks,
    split_at_stage,
    without_classifier,
)
from .fused_blocks import can_fuse, fuse_blocks
from .heads import FeatureCentring, create_head, first_linear, start_classes_at
from .loading import load_weights
from .matrix_convolution import use_convolutions, use_matrix_products

_LARGEST_IMAGE_FOR_MATRIX_PRODUCTS = 256  # they keep nine copies of a feature map
_BATCH_NORM_MOMENTUM = 0.1
STEPS_WITH_OWN_MOMENTUM = round(1 / _BATCH_NORM_MOMENTUM)  # see `prepare_step`


class Network:
    """A backbone and a head on a device, split by the plan's strategy into `frozen` and `trainable` layers."""

    def __init__(
        self,
        backbone: Backbone,
        weights: Path | None,
        classes: int,
        plan: Plan,
        device: Device,
        *,
        seed: int,
        old_outputs: Sequence[Sequence[int]] = (),
        bias: NDArray[np.float32] | None = None,
    ) -> None:
        """To keep the head in `weights`, give each class the `old_outputs` of that head which it comes from.

        With a `bias`, each class that has none starts with that output for every image.
        """
        self._plan = plan
        self._is_training = False
        self._device = device
        self._layout = torch.channels_last if plan.channels_last else torch.contiguous_format
        structure = backbone.structure
        self.model = create_model(backbone, classes, plan.image_size, seed, blank=True)
        torch.manual_seed(seed)
        if backbone.weights or plan.head != "linear":
            set_module(self.model, structure.classifier, create_head(plan.head, structure.features, classes))
        self.head = self.model.get_submodule(structure.classifier)
        if plan.centre_features and plan.head == "linear":  # few images cannot train away the noise of random weights
            start_classes_at(self.head, np.zeros(classes, np.float32), list(range(classes)))
        self._kept_head = weights is not None and load_weights(self.model, weights, structure.classifier, old_outputs)
        if bias is not None:
            start_classes_at(
                self.head, bias, [at for at in range(len(bias)) if not (self._kept_head and old_outputs[at])]
            )
        if plan.int8_weights:  # now, so that the layers which train learn to work with the frozen ones as rounded
            round_to_int8(self.model)
        skipped = backbone.skippable.blocks if backbone.skippable and plan.skip_last_blocks else ()
        self.pruned_model = skip_blocks(self.model, skipped)  # which shares the model's weights

        if plan.strategy == "top":
            stage = structure.last_stage[structure.last_stage.index(plan.first_trained or structure.last_stage[0]) :]
            self.frozen, self.body = split_at_stage(self.pruned_model, structure.classifier, stage)
            if device.rewrites_convolutions(plan) and plan.image_size <= _LARGEST_IMAGE_FOR_MATRIX_PRODUCTS:
                use_matrix_products(self.body)
        else:
            parts = without_classifier(self.pruned_model, structure.classifier), nn.Identity()
            self.frozen, self.body = parts if plan.strategy == "head" else parts[::-1]
        self.frozen.requires_grad_(False).eval()
        self._frozen_dtype = torch.float32
        if plan.strategy != "full" and plan.batch_norm != "train_all":
            self._frozen_dtype = DTYPES[plan.precision]
            self.frozen = self._to_device(fold_batch_norm(self.frozen))
            self.frozen = device.runtime.for_inference(self.frozen, plan.precision).to(self._frozen_dtype)
            if device.rewrites_convolutions(plan) and can_fuse():
                fuse_blocks(self.frozen)
        else:
            self.frozen = self._to_device(self.frozen)
        self._centring = FeatureCentring(structure.features)
        self.trainable = self._plain = self._to_device(nn.Sequential(self.body, self._centring, self.head))
        self._mean, self._std = (
            device.copy_in(255 * torch.tensor(values).view(1, 3, 1, 1)) for values in (backbone.mean, backbone.std)
        )

    def autocast(self) -> AbstractContextManager[object]:
        """Return the context in which layers compute in the plan's precision."""
        return self._device.autocast(self._plan.precision)

    def embed(self, inputs: Tensor) -> Tensor:
        """Run the frozen layers on uint8 NHWC images. Any other dtype is taken as cached features, and only cast."""
        if inputs.dtype != torch.uint8:
            return inputs.to(DTYPES[self._plan.precision])
        pixels = (inputs.permute(0, 3, 1, 2).float() - self._mean) / self._std
        with torch.no_grad(), self.autocast():
            features: Tensor = self.frozen(pixels.to(self._frozen_dtype).contiguous(memory_format=self._layout))
        return features

    def __call__(self, inputs: Tensor) -> Tensor:
        """Return fp32 logits for a batch of images or of cached features."""
        features = self.embed(inputs)
        with self.autocast():
            logits: Tensor = self.trainable(features)
        return logits.float()

    def features(self, inputs: Tensor) -> Tensor:
        """Return the fp32 features that the exported model's head will take."""
        embedded = self.embed(inputs)
        with self.autocast():
            features: Tensor = self.trainable.get_submodule("0")(embedded)
        return features.float()

    def trainable_state_dict(self) -> dict[str, Tensor]:
        """Return every tensor that training changes, including frozen layers' batch norm statistics if they do."""
        state = dict(self.trainable.state_dict())
        if self._plan.batch_norm == "train_all":
            state |= {f"frozen.{name}": buffer for name, buffer in self.frozen.named_buffers()}
        return state

    def load_trainable_state_dict(self, state: dict[str, Tensor]) -> None:
        """Load tensors that `trainable_state_dict` returned."""
        frozen = {name.removeprefix("frozen."): value for name, value in state.items() if name.startswith("frozen.")}
        if frozen:
            self.frozen.load_state_dict(frozen, strict=False)
        self.trainable.load_state_dict({name: value for name, value in state.items() if not name.startswith("frozen.")})

    def optimize_for_training(self, optimizer: torch.optim.Optimizer) -> torch.optim.Optimizer:
        """Let the runtime, such as IPEX, optimize the trainable layers. Return the optimizer to use afterwards."""
        self.trainable, optimizer = self._device.runtime.for_training(self._plain, optimizer, self._plan.precision)
        return optimizer

    def prepare_step(self, step: int) -> None:
        """Put the layers in training mode, as far as the plan's `batch_norm` allows, before a step."""
        if not self._is_training:
            self._is_training = True
            self.trainable.train(self._plan.batch_norm != "fixed")
            self.frozen.train(self._plan.batch_norm == "train_all")
        if self._plan.batch_norm == "trainable_only" and step < STEPS_WITH_OWN_MOMENTUM:
            # A plain mean at first: a short run would otherwise end with statistics still half ImageNet's.
            for norm in (layer for layer in self.trainable.modules() if isinstance(layer, nn.BatchNorm2d)):
                norm.momentum = 1 / (step + 1)

    def prepare_evaluation(self) -> None:
        """Put every layer in evaluation mode."""
        self._is_training = False
        self.trainable.eval()
        self.frozen.eval()

    def fit_feature_centring(self, features: Tensor) -> None:
        """Fit the feature centring to a sample of features. A kept head is adjusted, so its answers stay the same."""
        self._centring.fit(features)
        if self._kept_head:
            self._centring.compensate(first_linear(self.head))

    def finish(self) -> None:
        """Turn `model` and `pruned_model` into ordinary fp32 models on the CPU. This object is then of no use."""
        if self.trainable is not self._plain:
            self._plain.load_state_dict(self.trainable.state_dict())
        use_convolutions(self.body)
        self._centring.fold_into(first_linear(self.head))
        for model in (self.model, self.pruned_model):
            _move(model, torch.device("cpu"), torch.contiguous_format).eval()

    def _to_device(self, module: nn.Module) -> nn.Module:
        return _move(module, self._device.target, self._layout)


def _move(module: Any, target: torch.device, layout: torch.memory_format) -> nn.Module:
    moved: nn.Module = module.to(target, memory_format=layout)
    return moved
