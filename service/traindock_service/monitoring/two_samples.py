"""Test whether some photos could be a mixture of the groups of a baseline, in any proportions.

The statistic is the maximum mean discrepancy (Gretton and others, 2012), against the mixture that fits best.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

Matrix = NDArray[np.float32]
Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]

_BANDWIDTH = 1.3  # this and the next two are in squared distances between two photos of one group
_COPY = 0.06
_RELATED = 0.2
_LEAST_SPREAD = 0.02  # which a fixed camera's groups are taken to have
_BURST = 6  # photos that came this close together may be shots of one thing
_MOST_ROWS = 300  # of the baseline, in one test


@dataclass(frozen=True)
class Discrepancy:
    """How far some photos are from the baseline. Each array has an entry for each of the photos."""

    excess: float  # over `noise`
    noise: float  # what sampling alone gives, on average
    deviation: float  # of that
    distinct: int  # photos, with copies counted once
    stands_out: Mask  # whether the photo lies where its group has too few
    nearest_group: Positions


class Groups:
    """A baseline's points, each in a group such as a class.

    Too few images are held out to show a new class, so training images make up the number. A network draws those closer
    together than it does new photos. The held-out ones measure that `gap`, and every discrepancy is less its share.
    """

    def __init__(self, points: Matrix, groups: Positions, is_trained_on: Mask, spread: float | None = None) -> None:
        self._points, self._groups, self._is_trained_on = points, groups, is_trained_on
        counts = np.bincount(groups)
        self._centres = np.zeros((len(counts), points.shape[1]), np.float32)
        np.add.at(self._centres, groups, points / counts[groups, None])
        scatter = float(np.sum((points - self._centres[groups]) ** 2))
        # The usual squared distance within a group.
        self._spread = spread or max(2 * scatter / max(1, len(points) - len(counts)), _LEAST_SPREAD)
        self._closeness = self._spread * min(1, points.shape[1] / 64)  # in few dimensions, points are near by chance
        self._turns = _places(2 * groups + is_trained_on)
        self._gap = 0.0
        if is_trained_on.any() and not is_trained_on.all():
            own = np.unique(groups[is_trained_on], return_inverse=True)[1]
            trained = Groups(points[is_trained_on], own, is_trained_on[is_trained_on], self._spread)
            found = trained.compare(points[~is_trained_on][:_MOST_ROWS])
            # A gap that so few held-out images could not show is taken to be there.
            self._gap = max(found.excess - found.deviation, 1.5 * found.deviation)

    def compare(self, photos: Matrix) -> Discrepancy:
        """Compare photos, in the order that they came, with the groups that any of them is nearest to."""
        first_copy = (squared_distances(photos, photos) < _COPY * self._closeness).argmax(1)
        kept, back = np.unique(first_copy, return_inverse=True)
        nearest = squared_distances(photos, self._centres).argmin(1)
        rows = self._rows_near(nearest[kept])
        used, groups = np.unique(np.r_[self._groups[rows], nearest[kept]], return_inverse=True)
        points, old = np.r_[self._points[rows], photos[kept]], len(rows)
        distances = squared_distances(points, points)
        kernel = np.exp(distances / np.float32(-_BANDWIDTH * self._spread))
        members = np.eye(len(used), dtype=np.float32)[groups]
        weights = np.r_[_best_mixture(kernel[:old], members[:old]), np.full(len(kept), -1 / len(kept), np.float32)]

        # Pairs that are not independent add to the discrepancy whether or not anything has changed.
        is_related = distances < _RELATED * self._closeness
        is_related[:old, old:] = is_related[old:, :old] = False
        is_related[old:, old:] |= np.abs(kept[:, None] - kept) < _BURST
        within = _within_groups(kernel, members)
        terms = within * weights * weights[:, None]
        noise = max(float(terms[is_related].sum()), float(np.trace(terms)), 1e-9)
        gap = self._gap * float(weights[:old] @ self._is_trained_on[rows]) ** 2
        pull = np.where(is_related, 0, within) @ -weights
        return Discrepancy(
            excess=float(weights @ kernel @ weights) - noise - gap,
            noise=noise,
            deviation=max(float(np.sqrt(2 * np.sum(terms[~is_related] ** 2))), 1e-9),
            distinct=len(kept),
            stands_out=(pull[old:] > np.quantile(pull[:old], 0.95))[back],
            nearest_group=nearest,
        )

    def _rows_near(self, nearest: Positions) -> Positions:
        """Return some rows of these groups, with more for the common ones. Held-out rows take every other turn."""
        wanted = np.bincount(nearest, minlength=len(self._centres))[self._groups]
        rows = np.flatnonzero(wanted)
        rows = rows[np.lexsort((self._is_trained_on[rows], self._turns[rows]))]
        return rows[np.argsort(_places(self._groups[rows]) / wanted[rows], kind="stable")[:_MOST_ROWS]]


def _places(keys: Positions) -> Positions:
    """Return, for each key, how often it has come before."""
    order, places = np.argsort(keys, kind="stable"), np.empty(len(keys), np.intp)
    places[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return places


def squared_distances(some: Matrix, others: Matrix) -> Matrix:
    """Return the squared distance from each of some points to each of the others."""
    return np.asarray(np.maximum(0, (some**2).sum(1)[:, None] + (others**2).sum(1) - 2 * some @ others.T))


def _best_mixture(kernel: Matrix, members: Matrix) -> Matrix:
    """Return a weight for each row of the baseline, equal within a group, that brings it nearest to the photos."""
    means, old = members / members.sum(0), len(members)
    between = (means.T @ kernel[:, :old] @ means).astype(np.float64)
    root = np.linalg.cholesky(between + 1e-5 * np.eye(len(between)))
    target = np.linalg.solve(root, means.T @ kernel[:, old:].mean(1))
    stiff = 100  # the weight of the equation that makes the shares sum to 1
    shares, _ = nnls(np.vstack([root.T, np.full(len(root), stiff)]), np.r_[target, stiff], maxiter=50 * len(root))
    return np.asarray(means @ shares, np.float32)


def _within_groups(kernel: Matrix, members: Matrix) -> Matrix:
    """Return the kernel of the points less their groups' means. Each group has a row of the baseline and a photo."""
    counts = members.sum(0)
    unbiased = (members @ np.sqrt(counts / (counts - 1)))[:, None]
    for _ in range(2):
        kernel = (unbiased * (kernel - members @ ((members / counts).T @ kernel))).T
    return kernel
