"""Decide when to store a checkpoint, and convert an optimizer's state to and from a checkpoint's tensors."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import torch

from ..models.state import CheckpointState, Tensors


class CheckpointSink(Protocol):
    """A place that stores checkpoints in the background."""

    @property
    def busy(self) -> bool:
        """Whether the last checkpoint is still being stored."""

    def store(self, step: int, content: bytes, *, wait: bool) -> None:
        """Start to store a checkpoint. With `wait`, return only when that has ended."""


@dataclass
class Checkpointer:
    """Tells the training loop when a checkpoint is due, where to store it, and whether to stop."""

    sink: CheckpointSink
    seconds: float
    stop_requested: Callable[[], bool]
    candidate: str | None = None  # whose checkpoints these are
    earlier_steps: int = 0  # of the job's other candidates. They keep its checkpoints' numbers rising
    also: dict[str, Tensors] = field(default_factory=dict)  # parts that every checkpoint has

    def __post_init__(self) -> None:
        self.restart_timer()

    def store(self, step: int, state: CheckpointState, *, wait: bool) -> None:
        """Start to store a checkpoint. With `wait`, return only when that has ended."""
        state.values["candidate"] = self.candidate
        state.tensors |= self.also
        self.sink.store(self.earlier_steps + step, state.to_bytes(), wait=wait)

    def restart_timer(self) -> None:
        """Make the next checkpoint due one interval from this moment."""
        self._due_at = time.monotonic() + self.seconds

    @property
    def due(self) -> bool:
        """Whether the interval has passed and the sink is free."""
        return time.monotonic() >= self._due_at and not self.sink.busy


def optimizer_tensors(optimizer: torch.optim.Optimizer) -> Tensors:
    """Return the optimizer's state as tensors, each named by its parameter's index and its key, as in `0/step`."""
    return {
        f"{index}/{name}": value
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
        if isinstance(value, torch.Tensor)
    }


def load_optimizer(optimizer: torch.optim.Optimizer, tensors: Tensors) -> None:
    """Load state from `optimizer_tensors`. The optimizer keeps its settings, which are for this device and plan."""
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    state: dict[int, Tensors] = {}
    for key, tensor in tensors.items():
        index, name = key.split("/")
        parameter = parameters[int(index)]
        # Fused optimizers walk memory in order, so state must have its parameter's layout and not only its shape.
        like = name != "step" and tensor.shape == parameter.shape
        state.setdefault(int(index), {})[name] = torch.empty_like(parameter).copy_(tensor) if like else tensor
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
