"""Keep one row of fixed shape for each image in the disk cache: its decoded pixels, or its features.

A row is found by its image's checksum. So it is computed once, whichever dataset, version or split has the image.
"""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..datasets.stored import Split
from ..reporting.monitor import Monitor
from .disk_cache import DiskCache
from .sampler import Indices

_ROWS = "rows"
_IMAGES = "images"  # the checksum of each row's image
# Rows are cached in pieces, so that an attempt which is cut short keeps most of its work.
_MOST_PIECES = 64
_SMALLEST_PIECE = 256
# A dataset that grows gains a piece with each job. When this many are in use, all but the `_MOST_PIECES` largest merge.
_MOST_OPEN = 80


class DiskTable:
    """Reads a split's rows without mmap, so that memory does not grow with the dataset. It is a `RowSource`."""

    def __init__(
        self,
        key: str,
        like: Tensor,
        split: Split,
        batch_size: int,
        compute: Callable[[Sequence[Indices]], Iterator[Tensor]],
        *,
        cache: DiskCache,
        held: ExitStack,
        monitor: Monitor,
    ) -> None:
        """Open the table, and `compute` the rows that the cache lacks, given their positions in the split.

        `like` is one row. The files stay open until `held` is closed.
        """
        self._like, self._held = like, held
        self._files: list[BinaryIO] = []
        checksums = split.dataset.checksums[split.rows]
        self._wanted, positions, self._image_at = np.unique(checksums, return_index=True, return_inverse=True)
        self._places = np.full((len(self._wanted), 2), -1)  # each wanted image's file and row
        for name, listed in sorted(cache.peek(f"{key}-", _IMAGES), key=lambda piece: -len(piece[1])):
            if len(self._lacking(listed)[0]) and (folder := cache.get(name)):
                self._take(folder)
                if len(self._files) >= _MOST_OPEN:
                    self._merge_small_pieces(key, cache)
                monitor.report()

        def build(piece: Indices, folder: Path) -> None:
            (folder / _IMAGES).write_bytes(checksums[piece].tobytes())
            with (folder / _ROWS).open("wb") as file:
                for rows in compute(np.split(piece, range(batch_size, len(piece), batch_size))):
                    file.write(rows.contiguous().view(torch.uint8).numpy().data)

        missing = np.sort(positions[self._places[:, 0] < 0])
        step = batch_size * math.ceil(max(_SMALLEST_PIECE, len(missing) / _MOST_PIECES) / batch_size)
        for piece in (missing[start : start + step] for start in range(0, len(missing), step)):
            name = _piece_name(key, checksums[piece])
            self._take(cache.get_or_build(name, like.nbytes * len(piece), partial(build, piece)))
            monitor.report()

    def __call__(self, groups: Sequence[Indices], epoch: int) -> Iterator[Tensor]:
        for group in groups:
            rows = np.empty((len(group), self._like.nbytes), np.uint8)
            for row, (file, at) in zip(rows, self._places[self._image_at[group]].tolist(), strict=True):
                self._files[file].seek(at * row.nbytes)
                row[:] = np.frombuffer(self._files[file].read(row.nbytes), np.uint8)
            yield torch.from_numpy(rows).view(self._like.dtype).view(-1, *self._like.shape)

    def _lacking(self, listed: bytes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Return a piece's rows that the table still lacks, and which wanted images they are."""
        offered = np.frombuffer(listed, self._wanted.dtype, len(listed) // self._wanted.itemsize)
        images = np.searchsorted(self._wanted, offered).clip(max=len(self._wanted) - 1)
        rows = np.flatnonzero((self._wanted[images] == offered) & (self._places[images, 0] < 0))
        return rows, images[rows]

    def _merge_small_pieces(self, key: str, cache: DiskCache) -> None:
        images, size = np.flatnonzero(self._places[:, 0] >= _MOST_PIECES), self._like.nbytes

        def build(folder: Path) -> None:
            (folder / _IMAGES).write_bytes(self._wanted[images].tobytes())
            with (folder / _ROWS).open("wb") as merged:
                for file, at in self._places[images].tolist():
                    self._files[file].seek(at * size)
                    merged.write(self._files[file].read(size))

        folder = cache.get_or_build(_piece_name(key, self._wanted[images]), size * len(images), build)
        while len(self._files) > _MOST_PIECES:
            self._files.pop().close()
        self._places[images] = -1
        self._take(folder)

    def _take(self, folder: Path) -> None:
        rows, images = self._lacking((folder / _IMAGES).read_bytes())
        self._places[images, 0], self._places[images, 1] = len(self._files), rows
        self._files.append(self._held.enter_context((folder / _ROWS).open("rb")))


def _piece_name(key: str, checksums: NDArray[np.bytes_]) -> str:
    return f"{key}-{hashlib.sha256(checksums.tobytes()).hexdigest()[:24]}"
