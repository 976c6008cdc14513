"""The loss and the optimizer."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy

from traindock_core.plan import Plan

from ..devices import Device
from .network import Network
from .plain_adam import PlainAdam


class Loss:
    def __init__(self, plan: Plan, labels: NDArray[np.int64], device: Device) -> None:
        self._smoothing = plan.label_smoothing
        self._weights = None
        if plan.class_weighting == "balanced":
            counts = np.bincount(labels)
            weights = len(labels) / (np.count_nonzero(counts) * np.maximum(counts, 1))  # their mean over images is 1
            self._weights = device.copy_in(torch.from_numpy(weights).float())

    def __call__(self, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        # By image. torch's own class weights also scale the smoothing, which pulls every image to the rare classes.
        losses = cross_entropy(logits, labels, label_smoothing=self._smoothing, reduction="none")
        return (losses if self._weights is None else losses * self._weights.index_select(0, labels)).mean()


def new_optimizer(network: Network, plan: Plan, device: Device) -> torch.optim.Optimizer:
    groups: list[dict[str, Any]] = [{"params": list(network.head.parameters()), "factor": plan.head_rate_factor}]
    if body := list(network.body.parameters()):
        groups.append({"params": body, "factor": 1.0})
    options: dict[str, Any] = {"lr": plan.learning_rate, "weight_decay": plan.weight_decay}
    if not device.has_lerp:
        if plan.optimizer != "sgd":
            return PlainAdam(groups, decoupled=plan.optimizer == "adamw", **options)
        options["foreach"] = False
    if plan.fused_optimizer:
        options["fused"] = True
    if plan.optimizer == "sgd":
        return torch.optim.SGD(groups, momentum=0.9, nesterov=True, **options)
    return (torch.optim.AdamW if plan.optimizer == "adamw" else torch.optim.Adam)(groups, **options)


def set_learning_rate(optimizer: torch.optim.Optimizer, rate: float) -> None:
    for group in optimizer.param_groups:
        group["lr"] = rate * group["factor"]
