"""Implement Adam without `lerp`, for which DirectML would copy every parameter to the CPU and back in each step."""

import math
from typing import Any

import torch

_BETAS = (0.9, 0.999)
_EPSILON = 1e-8


class AdamWithoutLerp(torch.optim.Optimizer):
    """Adam, or AdamW if `decoupled` is set. Its state has torch's names, so each can resume the other's checkpoint."""

    def __init__(self, groups: list[dict[str, Any]], *, lr: float, weight_decay: float, decoupled: bool) -> None:
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay, "decoupled": decoupled})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is not None:
                    self._update(parameter, parameter.grad, group)

    def _update(self, parameter: torch.Tensor, gradient: torch.Tensor, group: dict[str, Any]) -> None:
        state = self.state[parameter]
        if not state:
            state.update(
                step=torch.zeros(()), exp_avg=torch.zeros_like(parameter), exp_avg_sq=torch.zeros_like(parameter)
            )
        state["step"] += 1  # it stays on the host
        if group["decoupled"]:
            parameter.mul_(1 - group["lr"] * group["weight_decay"])
        elif group["weight_decay"]:
            gradient = gradient.add(parameter, alpha=group["weight_decay"])
        state["exp_avg"].mul_(_BETAS[0]).add_(gradient, alpha=1 - _BETAS[0])
        state["exp_avg_sq"].mul_(_BETAS[1]).addcmul_(gradient, gradient, value=1 - _BETAS[1])
        mean_share, square_share = (1 - beta ** float(state["step"]) for beta in _BETAS)
        size = (state["exp_avg_sq"].sqrt() / math.sqrt(square_share)).add_(_EPSILON)
        parameter.addcdiv_(state["exp_avg"], size, value=-group["lr"] / mean_share)
