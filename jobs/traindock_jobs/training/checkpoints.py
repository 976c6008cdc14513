"""When to store a checkpoint, and how an optimizer's state goes into one."""

import time
from collections.abc import Callable
from typing import Protocol

import torch

from ..models.state import Tensors


class CheckpointSink(Protocol):
    @property
    def busy(self) -> bool:
        """With the last checkpoint."""

    def store(self, step: int, content: bytes, *, wait: bool) -> None: ...


class Checkpointer:
    """Says when a checkpoint is due."""

    def __init__(self, sink: CheckpointSink, seconds: float, stop_requested: Callable[[], bool]) -> None:
        self.sink = sink
        self.stop_requested = stop_requested
        self._seconds = seconds
        self.restart_timer()

    def restart_timer(self) -> None:
        self._due_at = time.monotonic() + self._seconds

    @property
    def due(self) -> bool:
        return time.monotonic() >= self._due_at and not self.sink.busy


def optimizer_tensors(optimizer: torch.optim.Optimizer) -> Tensors:
    return {
        f"{index}/{name}": value
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
        if isinstance(value, torch.Tensor)
    }


def load_optimizer(optimizer: torch.optim.Optimizer, tensors: Tensors) -> None:
    """Its settings stay those of this device and plan."""
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    state: dict[int, Tensors] = {}
    for key, tensor in tensors.items():
        index, name = key.split("/")
        parameter = parameters[int(index)]
        # Fused optimizers walk memory in order, so state must have its parameter's layout and not only its shape.
        like = name != "step" and tensor.shape == parameter.shape
        state.setdefault(int(index), {})[name] = torch.empty_like(parameter).copy_(tensor) if like else tensor
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
