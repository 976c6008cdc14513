"""The optimizer and its schedule. The rate is a function of the step, so the schedule has no state."""

import math
from typing import Any

import torch

from .network import Network
from .plan import Plan

_WARM_UP_SHARE = 0.25


def new_optimizer(network: Network, plan: Plan) -> torch.optim.Optimizer:
    groups: list[dict[str, Any]] = [{"params": list(network.head.parameters()), "factor": plan.head_rate_factor}]
    if body := list(network.body.parameters()):
        groups.append({"params": body, "factor": 1.0})
    options: dict[str, Any] = {"lr": plan.learning_rate, "weight_decay": plan.weight_decay}
    if plan.fused_optimizer:
        options["fused"] = True
    if plan.optimizer == "sgd":
        return torch.optim.SGD(groups, momentum=0.9, nesterov=True, **options)
    return (torch.optim.AdamW if plan.optimizer == "adamw" else torch.optim.Adam)(groups, **options)


def learning_rate(plan: Plan, step: int, total_steps: int) -> float:
    """For a step counted from 0. It is above zero at both ends, so that even a run of one step learns."""
    if plan.schedule == "constant":
        return plan.learning_rate
    rising = math.ceil(_WARM_UP_SHARE * total_steps)
    if step < rising:
        return plan.learning_rate * (step + 1) / rising
    return plan.learning_rate * (1 + math.cos(math.pi * (step + 1 - rising) / (total_steps + 1 - rising))) / 2


def set_learning_rate(optimizer: torch.optim.Optimizer, rate: float) -> None:
    for group in optimizer.param_groups:
        group["lr"] = rate * group["factor"]
