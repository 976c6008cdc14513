"""All that a framework must give to take part in comparisons."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.plan import Plan

from ..data.pixels import Indices, Pixels


@dataclass(frozen=True, kw_only=True)
class Workload:
    backbone: Backbone
    weights: Path | None
    classes: int
    labels: NDArray[np.int64]  # of the whole training split
    plan: Plan
    seed: int


class Learner(Protocol):
    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        """Returns the batch's loss, once the device has finished the whole step."""

    def predict(self, pixels: Pixels) -> NDArray[np.int64]: ...


class Engine(Protocol):
    """A framework on one device."""

    physical_id: str

    def describe(self) -> DeviceInfo: ...

    def learner(self, workload: Workload) -> Learner: ...

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        """A call that multiplies two square matrices, and waits for the answer."""

    def take_peak_memory(self) -> int: ...

    def is_out_of_memory(self, error: BaseException) -> bool: ...

    def mend(self, error: BaseException) -> str: ...
