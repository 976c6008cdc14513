import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy

from traindock_core.plan import Plan

from ..devices import Device


class Loss:
    def __init__(self, plan: Plan, labels: NDArray[np.int64], device: Device) -> None:
        self._smoothing = plan.label_smoothing
        self._weights = None
        if plan.class_weighting == "balanced":
            counts = np.bincount(labels)
            weights = len(labels) / (np.count_nonzero(counts) * np.maximum(counts, 1))  # their mean over images is 1
            self._weights = device.copy_in(torch.from_numpy(weights).float())

    def __call__(self, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        # By image. torch's own class weights also scale the smoothing, which pulls every image to the rare classes.
        losses = cross_entropy(logits, labels, label_smoothing=self._smoothing, reduction="none")
        return (losses if self._weights is None else losses * self._weights.index_select(0, labels)).mean()
