"""Store a training run's state as one safetensors file, which any device can load.

Random draws follow from the seed and the step, so they need no state.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import save

from traindock_core.formats import FORMAT
from traindock_core.migrations import migrated

Tensors = dict[str, torch.Tensor]


@dataclass
class CheckpointState:
    """The contents of a checkpoint: tensors by part and name, and plain JSON values."""

    tensors: dict[str, Tensors] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)

    def put_arrays(self, part: str, arrays: dict[str, NDArray[Any]]) -> None:
        """Store NumPy arrays as the tensors of one part."""
        self.tensors[part] = {name: torch.from_numpy(array) for name, array in arrays.items()}

    def to_bytes(self) -> bytes:
        """Serialize the state as safetensors, with the JSON values in the file's metadata."""
        flat = {
            f"{part}/{name}": tensor.detach().to("cpu").contiguous()
            for part, tensors in self.tensors.items()
            for name, tensor in tensors.items()
        }
        return save(flat, {"traindock": json.dumps({"format": FORMAT, **self.values})})

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a checkpoint file into memory. Raise if this release cannot read its format."""
        with safe_open(path, "pt") as file:
            state = cls(values=migrated("checkpoint", json.loads(file.metadata()["traindock"]), "The checkpoint"))
            for key in file.keys():  # noqa: SIM118  (it is not a dict)
                part, _, name = key.partition("/")
                state.tensors.setdefault(part, {})[name] = file.get_tensor(key).clone()
        return state
