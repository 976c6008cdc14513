"""Define what a framework must provide to take part in comparisons."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.plan import Plan

from ..data.pixels import Pixels
from ..data.sampler import Indices


@dataclass(frozen=True, kw_only=True)
class Workload:
    """What a learner trains: the network, its starting weights, the labels, the plan and the seed."""

    backbone: Backbone
    weights: Path | None
    classes: int
    labels: NDArray[np.int64]  # of the whole training split
    plan: Plan
    seed: int


class Learner(Protocol):
    """A network and its optimizer in one framework."""

    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        """Train on one batch, and return its loss once the device has finished the whole step."""

    def predict(self, pixels: Pixels) -> NDArray[np.int64]:
        """Return the likeliest class of each image."""


class Engine(Protocol):
    """A framework on one device. Engines with the same `physical_id` share one device lock."""

    physical_id: str

    def describe(self) -> DeviceInfo:
        """Return the device's name, memory, precisions and library versions."""

    def clock(self) -> float:
        """Return the seconds by which its calls are timed. They leave out the way to another process and back."""

    def learner(self, workload: Workload) -> Learner:
        """Build the workload's network and optimizer on the device."""

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        """Return a call that multiplies two square matrices, and waits for the answer."""

    def take_peak_memory(self) -> int:
        """Return the most bytes in use since the last call."""

    def is_out_of_memory(self, error: BaseException) -> bool:
        """Return whether the error means that the device ran out of memory."""

    def mend(self, error: BaseException) -> str:
        """Return advice on what to try after the self-test failed with this error."""
