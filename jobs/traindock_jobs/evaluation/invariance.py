"""Find a class that cropping or mirroring makes look like another class.

Linear probes are fitted to summaries of whole images' feature maps. Each image, whole or changed, is then scored by
the probe that was fitted to all the other images.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..tasks import Labels, Task
from ..tasks.task import ProbeGroups

Floats = NDArray[np.float32]

_PENALTY = 0.3  # for features whose mean squared length is 1
_SPREAD_FLOOR = 0.3  # of the features' mean spread. It keeps a feature that hardly varies from being magnified
_FEWEST_IMAGES = 3  # of a class
_ERRORS_OF_A_GAP, _ERRORS_OF_A_LOSS = 3, 2  # the standard errors that tell each from chance
# A sure answer has a margin of 1. Crops cost a class of photos up to 0.25, and a class at an edge 0.35 to 1.
_MOST_MARGIN_LOST = 0.3
_MOST_SHARE_UNLEARNABLE = 0.4  # of that margin, which a class and its rival lose even to probes that learn from crops


class Summaries(NamedTuple):
    """Three summaries of feature maps, each with a row for each image. They suit different kinds of evidence."""

    means: Floats  # textures and sizes
    peaks: Floats  # small marks
    quarters: Floats  # positions


@dataclass(frozen=True)
class Effect:
    """The share of images that a probe gets right, whole and changed: of the `harmed` classes, or else of all."""

    whole: float
    changed: float
    harmed: tuple[int, ...] = ()


def summarise(maps: Floats) -> Summaries:
    """Return the summaries of square NCHW feature maps."""
    side = maps.shape[-1]
    halves = slice((side + 1) // 2), slice(side // 2, None)
    quarters = np.stack([maps[..., rows, columns].max((2, 3)) for rows in halves for columns in halves], 1)
    return Summaries(maps.mean((2, 3)), quarters.max(1), quarters.reshape(len(maps), -1))


def effect_of_cropping(whole: Summaries, crops: Sequence[Summaries], labels: Labels, task: Task) -> Effect | None:
    """Find a class that loses most of its margin in a crop. Return None if the images are too few to judge."""
    summaries = list(zip(whole, *crops, strict=True))
    probes = _Probes(summaries, groups := task.probe_groups(labels, _FEWEST_IMAGES))
    if probes.is_enough.sum() < 2:
        return None
    margins = probes.margins()
    suspects = [
        (float(lost.mean()), group, view)
        for group, views in margins.items()
        for view, lost in enumerate(views[0] - views)
        if lost.mean() > max(_MOST_MARGIN_LOST, views[0].mean() / 2, _ERRORS_OF_A_LOSS * _standard_error(lost))
    ]
    if not suspects:
        return _overall(margins)

    # A crop may only look unfamiliar. Training learns from crops, so probes that do the same have the last word.
    images = np.arange(len(labels))
    shown = np.argsort(np.argsort(task.objective().strata(labels), kind="stable")) % (1 + len(crops))
    taught = _Probes([[np.stack(views)[shown, images], *views[1:]] for views in summaries], groups)

    def unlearnable(group: int) -> float:
        left = taught.leads(group, taught.rivals[group]).min(3).mean(2)[:, 1:].min(1).max()
        return max(0, float(margins[group][0].mean() - left)) if group in margins else 0

    for _, group, view in sorted(suspects, reverse=True):
        before, rivals = margins[group][0], probes.rivals[group]
        rival = int(rivals[probes.leads(group, rivals)[:, view].mean((0, 1)).argmin()])
        if unlearnable(group) + unlearnable(rival) > _MOST_SHARE_UNLEARNABLE * before.mean():
            return Effect(_right(before), _right(margins[group][view]), probes.classes_of(group))
    return Effect(_overall(margins).whole, _overall(taught.margins()).changed)


def effect_of_mirroring(whole: Summaries, mirrored: Summaries, labels: Labels, task: Task) -> Effect | None:
    """Find two classes that only their handedness tells apart. Return None if the probes tell no two apart."""
    handedness = whole.peaks - mirrored.peaks  # without all that is symmetric, faint arrows stand out
    groups = task.probe_groups(labels, _FEWEST_IMAGES)
    probes = _Probes([*zip(whole, mirrored, strict=True), (handedness, -handedness)], groups)
    gaps, is_real = probes.gaps()
    if not is_real.any():
        return None
    before, after = gaps.max(0)
    kept = np.where(is_real, after / np.maximum(before, 1e-12), 1)
    if kept.min() >= groups.least_gap_kept:
        return _overall(probes.margins())
    group, at = map(int, np.unravel_index(kept.argmin(), kept.shape))
    rival = int(probes.rivals[group, at])
    both = probes.leads(group, np.array([rival])), probes.leads(rival, np.array([group]))
    leads = np.concatenate(both, 2)[gaps[:, 0, group, at].argmax()]
    return Effect(_right(leads[0]), _right(leads[1]), probes.classes_of(group, rival))


class _Probes:
    """Holds one probe for each summary, and its scores of every view of the images. It is fitted to the first view."""

    def __init__(self, summaries: Sequence[Sequence[Floats]], groups: ProbeGroups) -> None:
        self._classes, self._members, self.rivals = groups.classes, groups.members, groups.rivals
        self.is_enough = self._members.sum(0) >= _FEWEST_IMAGES
        self._scores = np.stack([_held_out_scores(views, self._members.astype(np.float32)) for views in summaries])

    def classes_of(self, *groups: int) -> tuple[int, ...]:
        return tuple(sorted({int(self._classes[group]) for group in groups}))

    def leads(self, group: int, rivals: NDArray[np.int64]) -> Floats:
        """Return by how much a group's score leads each rival's on its own images: (probe, view, image, rival)."""
        images = np.flatnonzero(self._members[:, group])[:, None]
        return np.asarray(self._scores[:, :, images, group] - self._scores[:, :, images, rivals])

    def margins(self) -> dict[int, Floats]:
        """Return each group's leads over its closest rivals as (view, image), by the probe that suits it best."""
        found = {}
        for group in np.flatnonzero(self.is_enough).tolist():
            margins = self.leads(group, self.rivals[group]).min(3)
            found[group] = margins[margins[:, 0].mean(1).argmax()]
        return found

    def gaps(self) -> tuple[Floats, NDArray[np.bool_]]:
        """Return how far apart two groups score, as (probe, view, group, rival), and where that is more than chance.

        A gap is the sum of the two groups' mean leads, so it does not matter which group is the larger.
        """
        means, variances = np.zeros((2, *self._scores.shape[:2], *self.rivals.shape), np.float32)
        for group in np.flatnonzero(self.is_enough).tolist():
            leads = self.leads(group, self.rivals[group])
            means[:, :, group], variances[:, :, group] = leads.mean(2), leads.var(2, ddof=1) / leads.shape[2]
        back = np.arange(self.rivals.shape[1])[::-1]  # the place of a group among its rival's rivals
        gaps, variances = (one + one[:, :, self.rivals, back] for one in (means, variances))
        is_real = gaps[:, 0] > _ERRORS_OF_A_GAP * np.sqrt(variances[:, 0]) + 1e-3
        by_best_probe = np.take_along_axis(is_real, gaps[:, 0].argmax(0)[None], 0)[0]
        return gaps, by_best_probe & self.is_enough[:, None] & self.is_enough[self.rivals]


def _held_out_scores(views: Sequence[Floats], targets: Floats) -> Floats:
    """Fit ridge regression to the first view. Return (view, image, group), with each image left out of its own fit."""
    mean, spread = views[0].mean(0), views[0].std(0)
    scale = spread + _SPREAD_FLOOR * spread.mean() + 1e-6
    scale *= max(float(np.linalg.norm(spread / scale)), 1)
    whole = (views[0] - mean) / scale
    inverse = np.linalg.inv(whole @ whole.T + 1 + _PENALTY * np.eye(len(whole))).astype(np.float32)
    weights = inverse @ targets
    errors = weights / inverse.diagonal()[:, None]
    similarities = (((one - mean) / scale) @ whole.T + 1 for one in views)
    return np.stack([one @ weights - (one * inverse).sum(1, keepdims=True) * errors for one in similarities])


def _overall(margins: dict[int, Floats]) -> Effect:
    every = np.concatenate(list(margins.values()), 1)
    return Effect(_right(every[0]), _right(every[1:]))


def _right(margins: Floats) -> float:
    return float(np.mean(margins > 0))


def _standard_error(values: Floats) -> float:
    return float(np.sqrt(values.var(ddof=1) / len(values)))
