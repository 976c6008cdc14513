"""Find wrong labels by predicting each image from all the others, with ridge regression on frozen features.

Ridge regression has each image's leave-one-out prediction in closed form, so nothing is trained.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from traindock_core.entities.metrics import DoubtfulLabel

from ..data.loaders import Loader
from ..data.sampler import Indices
from ..datasets.stored import Split
from ..models.network import Network
from ..reporting.monitor import Monitor
from ..tasks import Labels, Logits, Objective, objective_for

_MOST_IMAGES = 20_000  # that are predicted from each other, which bounds the memory
_PENALTY = 2.0  # for features of length 1
_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class Margins:
    """This says, for each of some images, how far its label leads the strongest other class, and which that is."""

    margins: NDArray[np.float32]
    runners_up: NDArray[np.int64]


@torch.no_grad()
def leave_one_out_evidence(network: Network, loaders: Sequence[Loader], batch_size: int, monitor: Monitor) -> Margins:
    """Return the evidence on the loaders' images, in order. A margin is a share of the usual winning score."""
    labels, objective = np.concatenate([loader.split.labels for loader in loaders]), objective_for(loaders[0].split)
    starts = np.cumsum([0, *(len(loader.split) for loader in loaders)])
    evidence = Margins(np.empty(len(labels), np.float32), np.empty(len(labels), np.int64))
    shuffled = np.random.default_rng(0).permutation(len(labels))
    for part in map(np.sort, np.array_split(shuffled, math.ceil(len(labels) / _MOST_IMAGES))):
        features = []
        for loader, start in zip(loaders, starts, strict=False):
            own = part[(part >= start) & (part < start + len(loader.split))] - start
            groups = [own[at : at + batch_size] for at in range(0, len(own), batch_size)]
            for batch in monitor.timed(loader.unaugmented().batches(groups)):
                features.append(_pooled(network.embed(batch.inputs)).cpu())
        classes = len(loaders[0].split.dataset.manifest.classes)
        estimates = _predict(torch.cat(features), labels[part], classes, objective)
        evidence.margins[part], evidence.runners_up[part] = objective.review_margins(estimates, labels[part])
    return evidence


def list_suspects(splits: Sequence[Split], positions: Indices, evidence: Margins) -> list[DoubtfulLabel]:
    """Describe the images at some positions, which count through the splits in order."""
    dataset = splits[0].dataset
    rows, labels = (
        np.concatenate(parts)[positions] for parts in zip(*((s.rows, s.labels) for s in splits), strict=True)
    )
    within = np.searchsorted(np.cumsum(list(map(len, splits))), positions, side="right")
    objective, classes = objective_for(dataset.manifest), dataset.manifest.classes
    return [
        DoubtfulLabel(
            name=name,
            label=objective.describe(label, classes),
            suggested=objective.describe(objective.corrected(label, evidence.runners_up[at]), classes),
            margin=round(float(evidence.margins[at]), 4),
            split=splits[split].name,
        )
        for at, name, label, split in zip(positions, dataset.names(rows.tolist()), labels, within, strict=True)
    ]


def _pooled(features: Tensor) -> Tensor:
    """Return one vector for each image: the mean of a feature map's places, or of a transformer's tokens."""
    axes = {4: (2, 3), 3: (1,)}.get(features.ndim)
    return features.float().mean(axes) if axes else features.float()


def _predict(features: Tensor, labels: Labels, classes: int, objective: Objective) -> Iterator[Logits]:
    """Yield each image's estimate of each class, from the ridge regression that is fitted to all the other images."""
    count, width = features.shape
    features = torch.nn.functional.normalize(features - features.mean(0))
    features -= features.mean(0)

    def parts() -> Iterator[tuple[Tensor, Tensor]]:
        for rows in (slice(start, start + _ROWS_AT_ONCE) for start in range(0, count, _ROWS_AT_ONCE)):
            yield features[rows], torch.from_numpy(objective.indicators(labels[rows], classes)).float()

    sums, sizes = torch.zeros(width, classes), torch.zeros(classes)
    for rows, targets in parts():
        sums.addmm_(rows.T, targets)
        sizes += targets.sum(0)
    factor = torch.linalg.cholesky(features.T @ features + _PENALTY * torch.eye(width))
    weights = torch.cholesky_solve(sums, factor)
    for rows, targets in parts():
        # How much an image's own labels pull its fitted scores, which is then taken out of them.
        leverage = torch.linalg.solve_triangular(factor, rows.T, upper=False).square().sum(0)[:, None] + 1 / count
        yield ((rows @ weights + sizes / count - leverage * targets) / (1 - leverage)).numpy()
