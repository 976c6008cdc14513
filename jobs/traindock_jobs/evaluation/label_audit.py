"""Find the labels that are probably wrong during training, with no further pass of the network over its images.

A network fits a wrong label late and against the pull of the images that look like it. So the margin of such
an image's label over its runner-up, averaged over training, is far below its class's usual one. This is
the area under the margin of Pleiss and others (2020), with an outlier rule in place of their threshold samples.
A held-out image has its margin under the finished model. Where features are cached, `label_review` adds its own.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from traindock_core.entities.metrics import DoubtfulLabel

from ..datasets.stored import Split
from ..tasks import ImageScores, Objective
from .label_review import Margins, list_suspects

_LISTED = 1000
_DEVIATIONS = 1.75
_WEIGHT_OF_REVIEW = 1 / 3
_MAD_TO_DEVIATION = 1.4826


class LabelAudit:
    """Tracks the margin of each training image's label during training, on the device."""

    def __init__(self, objective: Objective, count: int, target: torch.device) -> None:
        self._objective = objective
        self.state = {
            "margin_sum": torch.zeros(count, device=target),
            "lowest_margin": torch.full((count,), torch.inf, device=target),
            "rival": torch.zeros(count, dtype=torch.int64, device=target),
        }

    @torch.no_grad()
    def update(self, positions: torch.Tensor, logits: torch.Tensor, labels: torch.Tensor) -> None:
        """Record the margins of one batch, whose images are at `positions` in the training split."""
        margins, strongest = self._objective.margins(logits, labels)
        # Avoid subscripts, which DirectML silently runs on the host.
        sums, lowest, runners_up = (tensor.index_select(0, positions) for tensor in self.state.values())
        news = (
            sums + margins,
            torch.minimum(margins, lowest),
            torch.where(margins < lowest, strongest, runners_up),
        )
        for tensor, values in zip(self.state.values(), news, strict=True):
            tensor.scatter_(0, positions, values)

    def add(self, other: dict[str, torch.Tensor]) -> None:
        """Take in the state of an audit that has seen other steps of the same training."""
        sums, lowest, runners_up = self.state.values()
        sums += other["margin_sum"]
        runners_up.copy_(torch.where(other["lowest_margin"] < lowest, other["rival"], runners_up))
        lowest.copy_(torch.minimum(other["lowest_margin"], lowest))

    def clear(self) -> None:
        """Forget every margin."""
        self.state["margin_sum"].zero_()
        self.state["lowest_margin"].fill_(torch.inf)

    def likely_wrong_labels(
        self, train: Split, epochs: int, held_out: Sequence[tuple[Split, ImageScores]], review: Margins | None
    ) -> list[DoubtfulLabel]:
        """Return the images whose labels are probably wrong, the most doubtful first.

        `review` is of the training images and then the held-out ones, in order.
        """
        sums, lowest, runners_up = (self.state[name].cpu().numpy() for name in ("margin_sum", "lowest_margin", "rival"))
        trained, scored = sums / epochs, np.concatenate([scores.margins for _, scores in held_out])
        # Against the image's own class, since a hard or rare class has low margins throughout.
        standing = np.concatenate(
            [
                _in_deviations(trained - _class_medians(trained, self._objective.strata(train.labels))),
                _in_deviations(scored),
            ]
        )
        has_lost = np.concatenate([lowest, scored]) < 0
        has_lost[: len(train)] &= train.is_stored
        if review:
            standing += _WEIGHT_OF_REVIEW * (_in_deviations(review.margins) - standing)
            has_lost[: len(train)] &= (trained < 0) | (review.margins[: len(train)] < 0)
            runners_up = review.runners_up[: len(train)]
        found = np.flatnonzero((standing < -_DEVIATIONS) & has_lost)
        evidence = Margins(
            np.concatenate([trained, scored]),
            np.concatenate([runners_up, *(scores.runners_up for _, scores in held_out)]),
        )
        splits = [train, *(split for split, _ in held_out)]
        return list_suspects(splits, found[np.argsort(standing[found], kind="stable")][:_LISTED], evidence)


def _in_deviations(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return how far each value is from their median, in standard deviations that outliers do not widen."""
    offsets = values - np.median(values)
    return np.asarray(offsets / max(_MAD_TO_DEVIATION * float(np.median(np.abs(offsets))), 1e-6))


def _class_medians(values: NDArray[np.float32], labels: NDArray[np.int64]) -> NDArray[np.float32]:
    """Return, for each value, the median of the values that have the same label."""
    counts = np.bincount(labels)
    middles = np.minimum(np.cumsum(counts) - (counts + 1) // 2, len(values) - 1)
    medians: NDArray[np.float32] = values[np.lexsort((values, labels))][middles][labels]
    return medians
