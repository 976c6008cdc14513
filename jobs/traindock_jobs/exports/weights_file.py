"""Change a trained classifier's `model.safetensors`, so that it agrees with an export whose line has moved."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from traindock_core.entities import WEIGHTS


def shift_head(folder: Path, classifier: str, shift: NDArray[np.float32]) -> None:
    """Add a number to each bias of the last layer. `classifier` is the head's name."""
    weights = load((folder / WEIGHTS).read_bytes())
    last = max(name for name in weights if name.startswith(f"{classifier}.") and name.endswith("bias"))
    (folder / WEIGHTS).write_bytes(save(weights | {last: weights[last] + shift}))
