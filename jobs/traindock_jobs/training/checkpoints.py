"""All that a run needs to go on exactly, as one safetensors file that any device can load."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import save

from traindock_core.formats import FORMAT, require_readable

Tensors = dict[str, torch.Tensor]


@dataclass
class State:
    """Tensors by part and name, and plain JSON values."""

    tensors: dict[str, Tensors] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)

    def put_arrays(self, part: str, arrays: dict[str, NDArray[Any]]) -> None:
        self.tensors[part] = {name: torch.from_numpy(array) for name, array in arrays.items()}

    def to_bytes(self) -> bytes:
        flat = {
            f"{part}/{name}": tensor.detach().to("cpu").contiguous()
            for part, tensors in self.tensors.items()
            for name, tensor in tensors.items()
        }
        return save(flat, {"traindock": json.dumps({"format": FORMAT, **self.values})})

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "pt") as file:
            state = cls(values=json.loads(file.metadata()["traindock"]))
            require_readable(state.values["format"], "The checkpoint")
            for key in file.keys():  # noqa: SIM118  (it is not a dict)
                part, _, name = key.partition("/")
                state.tensors.setdefault(part, {})[name] = file.get_tensor(key).clone()
        return state


class Sink(Protocol):
    @property
    def busy(self) -> bool:
        """With the last checkpoint."""

    def store(self, step: int, content: bytes, *, wait: bool) -> None: ...


class Checkpointer:
    """Says when a checkpoint is due."""

    def __init__(self, sink: Sink, seconds: float, stop_requested: Callable[[], bool]) -> None:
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
