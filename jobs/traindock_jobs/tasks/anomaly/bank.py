"""Keep a bank of good patches that covers all of them, in memory that does not grow with the images."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

_SKETCH = 96  # dimensions in which distances are compared
_AT_ONCE = 48  # rows that are chosen before the distances are brought up to date
_SHARPNESS = 8  # a row's chance goes with this power of its squared distance to the chosen ones
_WAITING = 3  # times the bank's size


class Bank:
    """The patches of one level of some images. It is thinned whenever enough have come."""

    def __init__(self, size: int, seed: int, advanced: Callable[[], None]) -> None:
        self._size, self._seed, self._advanced = size, seed, advanced
        self._parts: list[Tensor] = []

    def add(self, patches: Tensor) -> None:
        """Take in some patches, a row for each."""
        self._parts.append(patches.half())
        if sum(map(len, self._parts)) > (1 + _WAITING) * self._size:
            self._parts = [self._covering(self._parts)]

    def rows(self) -> Tensor:
        """Return the bank, as 16-bit floats."""
        self._parts = [self._covering(self._parts)]
        return self._parts[0]

    def joined(self, banks: Sequence["Bank"]) -> Tensor:
        """Return the rows that one bank of this size would have of all that some banks have taken in."""
        return self._covering([one.rows() for one in banks if one._parts])

    def _covering(self, parts: Sequence[Tensor]) -> Tensor:
        """Choose rows that are far from those chosen so far. So a rare patch is kept, and a common one only once."""
        rows = torch.cat(list(parts))
        if len(rows) <= self._size:
            return rows
        random = torch.Generator().manual_seed(self._seed)
        points = rows.float() @ torch.randn(rows.shape[1], _SKETCH, generator=random)
        points -= points.mean(0)
        squares, chosen = points.square().sum(1), []
        nearest = torch.full_like(squares, float(4 * squares.max()) + 1)
        for start in range(0, self._size, _AT_ONCE):
            luck = torch.empty_like(nearest).exponential_(generator=random).log()
            some = (_SHARPNESS * nearest.clamp(min=1e-12).log() - luck).topk(min(_AT_ONCE, self._size - start)).indices
            distances = torch.addmm(squares[some, None], points[some], points.T, alpha=-2).amin(0) + squares
            nearest = torch.minimum(nearest, distances)
            nearest[some] = 0
            chosen.append(some)
            self._advanced()
        return rows[torch.cat(chosen).unique()]
