"""Measure how alike two thumbnails are, if one may be mirrored, turned, moved, zoomed or brightened."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from traindock_core.store.dataset_files import THUMBNAIL_SIDE

Matrix = NDArray[np.float32]

# Most photos that are turned a little or cropped by a tenth reach this, and few unrelated ones do.
RELATED = 0.85
_POINTS, _SPAN = 12, 13  # a disc of points is sampled, as turning a picture empties its corners
_BLURS = 0.55, 1.6  # their difference keeps shapes, and drops the gradients of light that unrelated photos share
_FAINTEST = 3  # a fainter pattern is mostly noise, and so is not scaled up to full length
_ANGLES = range(-24, 25, 8)
_AT_ONCE = 32


def likeness(some: Matrix, others: Matrix) -> Matrix:
    """Return the best correlation of each of some thumbnails' greys, in any pose, with each of the others."""
    poses, best = _poses(), np.empty((len(some), len(others)), np.float32)
    upright = _unit_length(others @ poses[0]).T
    for start in range(0, len(some), _AT_ONCE):
        posed = _unit_length(some[start : start + _AT_ONCE] @ poses)
        found = posed.reshape(-1, len(upright)) @ upright
        best[start : start + _AT_ONCE] = found.reshape(len(poses), -1, len(others)).max(0)
    return best


def _unit_length(patterns: Matrix) -> Matrix:
    return np.asarray(patterns / np.maximum(np.linalg.norm(patterns, axis=-1, keepdims=True), _FAINTEST))


@cache
def _poses() -> Matrix:
    """Return a sampler for each pose, the upright one first."""
    steps = list(product((0, -1, 1), repeat=2))
    moved = [_sampler(zoom, step * complex(*way)) for zoom, step in ((1, 1), (0.87, 0.7)) for way in steps]
    angles = [np.radians(quarter + angle) for quarter, angle in product(range(0, 360, 90), _ANGLES)]
    turned = [_sampler(np.exp(1j * angle), 0, mirrored=side) for angle in angles for side in (False, True)]
    # A thumbnail is squeezed to a square, so turning a wide or a tall photo skews it.
    skewed = product(np.radians([-14, -7, 7, 14]), (False, True), (1.6, 1 / 1.6))
    turned += [_sampler(np.exp(1j * angle), 0, mirrored=side, aspect=wide) for angle, side, wide in skewed]
    return np.stack(moved + turned)


def _sampler(factor: complex, shift: complex, *, mirrored: bool = False, aspect: float = 1) -> Matrix:
    """Return the matrix that takes a thumbnail to its pattern. Points are complex, so a factor turns and zooms."""
    points = _grid(_POINTS) * _SPAN / _POINTS
    points = points[np.abs(points) <= 0.525 * _SPAN]
    points = (points.real * (-aspect if mirrored else aspect) + 1j * points.imag) * factor
    points = points.real / aspect + 1j * points.imag + shift
    distances = np.abs(_grid(THUMBNAIL_SIDE)[:, None] - points)
    fine, coarse = (np.exp(-0.5 * (distances / blur) ** 2) for blur in _BLURS)
    weights = fine / fine.sum(0) - coarse / coarse.sum(0)
    return np.where(np.abs(weights) < 1e-6, 0, weights).astype(np.float32)  # denormal numbers are slow


def _grid(side: int) -> NDArray[np.complex128]:
    steps = np.arange(side) - (side - 1) / 2
    return np.ravel(steps + 1j * steps[:, None])
