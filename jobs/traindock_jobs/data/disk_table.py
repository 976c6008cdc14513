"""Keep one row of fixed shape for each image of a split in the disk cache: its decoded pixels, or its features."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from torch import Tensor

from ..reporting.monitor import Monitor
from .disk_cache import DiskCache
from .sampler import Indices

_FILE = "rows"
# A split is cached in pieces, so that an attempt which is cut short keeps most of its work.
_MOST_PIECES = 64
_SMALLEST_PIECE = 256


class DiskTable:
    """Reads rows without mmap, so that memory does not grow with the dataset. It is a `RowSource`."""

    def __init__(
        self,
        key: str,
        like: Tensor,
        groups: Sequence[Indices],
        compute: Callable[[Sequence[Indices]], Iterator[Tensor]],
        *,
        cache: DiskCache,
        held: ExitStack,
        monitor: Monitor,
    ) -> None:
        """Open the table, and `compute` the pieces that the cache lacks.

        `like` is one row. `groups` are the split's positions in order. The files stay open until `held` is closed.
        """
        self._like = like
        self._files: list[BinaryIO] = []

        def build(piece: Sequence[Indices], folder: Path) -> None:
            with (folder / _FILE).open("wb") as file:
                for rows in compute(piece):
                    file.write(rows.contiguous().view(torch.uint8).numpy().data)

        batch_size, count = len(groups[0]), sum(map(len, groups))
        step = math.ceil(max(_SMALLEST_PIECE, count / _MOST_PIECES) / batch_size)
        self._rows_per_file = step * batch_size
        for start in range(0, len(groups), step):
            size, piece = self._like.nbytes * self._rows_per_file, groups[start : start + step]
            folder = cache.get_or_build(f"{key}-{start // step}", size, partial(build, piece))
            self._files.append(held.enter_context((folder / _FILE).open("rb")))
            monitor.report()

    def __call__(self, groups: Sequence[Indices], epoch: int) -> Iterator[Tensor]:
        for group in groups:
            rows = np.empty((len(group), self._like.nbytes), np.uint8)
            for row, position in zip(rows, group, strict=True):
                file, at = divmod(int(position), self._rows_per_file)
                self._files[file].seek(at * row.nbytes)
                row[:] = np.frombuffer(self._files[file].read(row.nbytes), np.uint8)
            yield torch.from_numpy(rows).view(self._like.dtype).view(-1, *self._like.shape)
