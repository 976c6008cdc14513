"""Run the trainer's own step for comparisons, on stock torch or IPEX."""

import time

import numpy as np
import torch
from numpy.typing import NDArray

from traindock_core.process.handlers import Target

from ..data.loaders import Batch
from ..data.pixels import Pixels
from ..data.sampler import Indices
from ..devices import Device, discover, open_device
from ..tasks.classification.objective import SingleLabel
from .interface import Workload

__all__ = ["discover", "open_engine"]


def open_engine(target: Target, threads: int | None) -> "TorchEngine":
    """Open the target's torch device, and return its engine."""
    return TorchEngine(open_device(target.device, threads, target.runtime))


class TorchEngine:
    """Implements `Engine` by delegating to a torch `Device`."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.physical_id, self.matrix_product = device.physical_id, device.matrix_product
        self.describe, self.take_peak_memory = device.describe, device.take_peak_memory
        self.is_out_of_memory, self.mend = device.is_out_of_memory, device.mend

    def clock(self) -> float:
        return time.perf_counter()

    def learner(self, workload: Workload) -> "TorchLearner":
        return TorchLearner(workload, self._device)


class TorchLearner:
    """Implements `Learner` with the same `Network` and `TrainStep` that train jobs use."""

    def __init__(self, work: Workload, device: Device) -> None:
        from ..models.network import Network  # timm is slow to import, and finding the devices does not need it
        from ..training.step import TrainStep

        self._device, self._labels, self._steps = device, work.labels, 0
        self._network = Network(work.backbone, work.weights, work.classes, work.plan, device, seed=work.seed)
        self._train_step = TrainStep(self._network, SingleLabel(), work.labels, work.plan, device, seed=work.seed)
        self._train_step.begin()

    def step(self, pixels: Pixels, positions: Indices, rate: float) -> float:
        batch = Batch(
            *(self._device.copy_in(torch.from_numpy(one)) for one in (pixels, self._labels[positions], positions))
        )
        self._train_step.prepare(self._steps, rate)
        with self._device.searching_kernels():
            loss = self._train_step.run(batch, lambda part: None)
        self._steps += 1
        self._device.synchronize()
        return loss.item()

    @torch.no_grad()
    def predict(self, pixels: Pixels) -> NDArray[np.int64]:
        self._network.prepare_evaluation()
        return self._network(self._device.copy_in(torch.from_numpy(pixels))).cpu().argmax(1).numpy()
