"""Scoring a network on a split."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from ..devices import Device
from .feeds import Feed
from .metrics import ClassMetrics, Evaluation, Mistake
from .monitor import Monitor
from .network import Network
from .pixels import in_order

_MISTAKES_LISTED = 100
_MOST_CLASSES_IN_A_MATRIX = 1000


@dataclass(frozen=True)
class Scores:
    """One entry for each image."""

    labels: NDArray[np.int64]
    predicted: NDArray[np.int64]
    in_top5: NDArray[np.bool_]
    losses: NDArray[np.float32]
    confidences: NDArray[np.float32]  # in the predicted class

    @property
    def top1(self) -> float:
        return float(np.mean(self.labels == self.predicted))

    @property
    def loss(self) -> float:
        return float(np.mean(self.losses, dtype=np.float64))


@torch.no_grad()
def score(network: Network, feed: Feed, batch_size: int, device: Device, monitor: Monitor) -> Scores:
    network.prepare_evaluation()
    labels = feed.split.labels
    count = len(labels)
    scores = Scores(labels, np.empty(count, np.int64), np.empty(count, np.bool_), *np.empty((2, count), np.float32))
    groups = in_order(count, batch_size)
    for inputs, group in zip(monitor.timed(feed.batches(groups)), groups, strict=True):
        log_probabilities = network(device.copy_in(inputs)).log_softmax(1).cpu()
        truth = torch.from_numpy(labels[group])[:, None]
        best = log_probabilities.topk(min(5, log_probabilities.shape[1])).indices
        scores.predicted[group] = best[:, 0].numpy()
        scores.in_top5[group] = (best == truth).any(1).numpy()
        scores.losses[group] = -log_probabilities.gather(1, truth)[:, 0].numpy()
        scores.confidences[group] = log_probabilities.max(1).values.exp().numpy()
    return scores


def summarise(
    scores: Scores, split: str, classes: Sequence[str], names: Callable[[Iterable[int]], list[str]]
) -> Evaluation:
    wrong = np.flatnonzero(scores.labels != scores.predicted)
    worst = wrong[np.argsort(-scores.confidences[wrong], kind="stable")][:_MISTAKES_LISTED]
    count = len(classes)
    actual, predicted, right = (
        np.bincount(labels, minlength=count).tolist()
        for labels in (scores.labels, scores.predicted, scores.labels[scores.labels == scores.predicted])
    )
    matrix = None
    if count <= _MOST_CLASSES_IN_A_MATRIX:
        cells = np.bincount(scores.labels * count + scores.predicted, minlength=count**2)
        matrix = cells.reshape(count, count).tolist()
    return Evaluation(
        split=split,
        images=len(scores.labels),
        loss=scores.loss,
        top1=scores.top1,
        top5=float(np.mean(scores.in_top5)) if count > 5 else None,
        balanced_accuracy=float(np.mean([hits / total for hits, total in zip(right, actual, strict=True) if total])),
        mistakes=[
            Mistake(
                name=name,
                label=classes[scores.labels[at]],
                predicted=classes[scores.predicted[at]],
                confidence=round(float(scores.confidences[at]), 4),
            )
            for at, name in zip(worst, names(worst), strict=True)
        ],
        classes=[
            ClassMetrics(
                label=label,
                images=actual[i],
                precision=right[i] / predicted[i] if predicted[i] else None,
                recall=right[i] / actual[i] if actual[i] else None,
            )
            for i, label in enumerate(classes)
        ],
        confusion_matrix=matrix,
    )
