"""Finding training images whose labels are probably wrong, at no cost in passes over the data.

A network fits a wrong label late and against the pull of the images that look like it. So the margin of such
an image's label over its strongest rival, averaged over training, is far below its class's usual one. This is
the area under the margin of Pleiss and others (2020), with an outlier rule in place of their threshold samples.
"""

import numpy as np
import torch
from numpy.typing import NDArray

from traindock_core.entities.metrics import DoubtfulLabel

from ..datasets.stored import Split
from ..objectives.single_label import label_margins

_LISTED = 100
_DEVIATIONS = 2.5
_MAD_TO_DEVIATION = 1.4826


class LabelAudit:
    """Tracks the margin of each training image's label during training, on the device."""

    def __init__(self, count: int, target: torch.device) -> None:
        self.state = {
            "margin_sum": torch.zeros(count, device=target),
            "lowest_margin": torch.full((count,), torch.inf, device=target),
            "rival": torch.zeros(count, dtype=torch.int64, device=target),
        }

    @torch.no_grad()
    def update(self, positions: torch.Tensor, logits: torch.Tensor, labels: torch.Tensor) -> None:
        """Record the margins of one batch, whose images are at `positions` in the training split."""
        margins, strongest = label_margins(logits, labels)
        # Avoid subscripts, which DirectML silently runs on the host.
        sums, lowest, rivals = (tensor.index_select(0, positions) for tensor in self.state.values())
        news = (
            sums + margins,
            torch.minimum(margins, lowest),
            torch.where(margins < lowest, strongest, rivals),
        )
        for tensor, values in zip(self.state.values(), news, strict=True):
            tensor.scatter_(0, positions, values)

    def likely_wrong_labels(self, split: Split, epochs: int) -> list[DoubtfulLabel]:
        """Return the images whose labels are probably wrong, the most doubtful first."""
        sums, lowest, rivals = (self.state[name].cpu().numpy() for name in ("margin_sum", "lowest_margin", "rival"))
        margins = sums / epochs
        # Against the image's own class, since a hard or rare class has low margins throughout.
        below = margins - _class_medians(margins, split.labels)
        deviation = _MAD_TO_DEVIATION * np.median(np.abs(below))
        found = np.flatnonzero((below < -_DEVIATIONS * deviation) & (lowest < 0))
        found = found[np.argsort(below[found], kind="stable")][:_LISTED]
        classes = split.dataset.manifest.classes
        return [
            DoubtfulLabel(
                name=name, label=classes[split.labels[at]], suggested=classes[rivals[at]], margin=float(margins[at])
            )
            for at, name in zip(found, split.names(found), strict=True)
        ]


def _class_medians(values: NDArray[np.float32], labels: NDArray[np.int64]) -> NDArray[np.float32]:
    """Return, for each value, the median of the values that have the same label."""
    counts = np.bincount(labels)
    middles = np.minimum(np.cumsum(counts) - (counts + 1) // 2, len(values) - 1)
    medians: NDArray[np.float32] = values[np.lexsort((values, labels))][middles][labels]
    return medians
