"""Take one optimizer step."""

import math

import numpy as np
import torch

from traindock_core.planning.plan import Plan

from ..data.pixels import Indices
from ..devices import Device
from ..devices.interface import Marks
from ..evaluation.label_audit import LabelAudit
from ..models.network import Network
from ..models.state import CheckpointState
from ..objectives.single_label import Loss
from .checkpoints import load_optimizer, optimizer_tensors
from .optimizer import create_optimizer, set_learning_rate


class TrainStep:
    """Runs the forward pass, the backward pass and the optimizer for a batch, and updates the label audit."""

    def __init__(self, network: Network, labels: Indices, plan: Plan, device: Device) -> None:
        self._network, self._labels, self._plan, self._device = network, labels, plan, device
        self._optimizer = create_optimizer(network, plan, device)
        self._scaler = device.grad_scaler(plan.precision)
        self._loss = Loss(plan, labels, device)
        self.audit = LabelAudit(len(labels), device.target)

    def begin(self) -> None:
        """Hand the network and optimizer to the runtime. Call it once, after any `restore` and before any step."""
        self._optimizer = self._network.optimize_for_training(self._optimizer)

    def step(self, number: int, batch: torch.Tensor, group: Indices, rate: float, marks: Marks) -> torch.Tensor:
        """Train on one batch, in micro-batches if the plan asks, and return its mean loss, still on the device.

        `group` holds the images' positions in the split. A timing mark is added to `marks` after each part of the step.
        """
        device, mark = self._device, self._device.clock.mark
        self._network.prepare_step(number)
        # In equal parts, none of which is a lone image.
        count = min(math.ceil(len(group) / self._plan.micro_batch_size), max(1, len(group) // 2))
        losses = []
        for part, positions in zip(batch.tensor_split(count), np.array_split(group, count), strict=True):
            inputs = device.copy_in(part)
            labels = device.copy_in(torch.from_numpy(self._labels[positions]))
            marks.append(("copy_ms", mark()))
            logits = self._network(inputs)
            loss = self._loss(logits, labels) * (len(positions) / len(group))
            self.audit.update(device.copy_in(torch.from_numpy(positions)), logits, labels)
            marks.append(("forward_ms", mark()))
            self._scaler.scale(loss).backward()
            losses.append(loss.detach())
            marks.append(("backward_ms", mark()))
        set_learning_rate(self._optimizer, rate)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        marks.append(("optimizer_ms", mark()))
        return torch.stack(losses).sum()

    def save(self, state: CheckpointState) -> None:
        """Put the weights and the state of the optimizer, audit, random generator and scaler in a checkpoint."""
        state.tensors |= {
            "network": self._network.trainable_state_dict(),
            "optimizer": optimizer_tensors(self._optimizer),
            "audit": self.audit.state,
            "random": {"torch": torch.get_rng_state()},
        }
        state.values["scaler"] = self._scaler.state_dict()

    def restore(self, state: CheckpointState) -> None:
        """Load what `save` put in a checkpoint."""
        self._network.load_trainable_state_dict(state.tensors["network"])
        for name, tensor in self.audit.state.items():
            tensor.copy_(state.tensors["audit"][name])
        load_optimizer(self._optimizer, state.tensors.get("optimizer", {}))
        torch.set_rng_state(state.tensors["random"]["torch"])
        if state.values["scaler"]:  # empty unless it was written in fp16
            self._scaler.load_state_dict(state.values["scaler"])
