"""Run the frozen layers once, and load their outputs (the features) from disk in every epoch."""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch

from traindock_core.errors import TraindockError
from traindock_core.planning.plan import Plan

from ..datasets.stored import Split
from ..devices import Device
from ..models.network import Network
from ..reporting.monitor import Monitor
from .disk_cache import DiskCache
from .loaders import ImageLoader
from .pixels import Indices, sequential_batches

_FILE = "features"
# A split is cached in pieces, so that an attempt which is cut short keeps most of its work.
_MOST_PIECES = 64
_SMALLEST_PIECE = 256


class FeatureLoader:
    """Loads batches of cached features. It reads rows without mmap, so memory does not grow with the dataset."""

    def __init__(
        self, split: Split, files: list[BinaryIO], rows_a_file: int, shape: tuple[int, ...], dtype: torch.dtype
    ) -> None:
        self.split = split
        self._files = files
        self._rows_a_file = rows_a_file
        self._shape = shape
        self._dtype = dtype

    def batches(self, groups: Iterable[Indices], epoch: int = 0) -> Iterator[torch.Tensor]:
        """Yield the features of each group of positions. They are the same in every epoch."""
        for group in groups:
            rows = np.empty((len(group), math.prod(self._shape)), np.int16)
            for row, position in zip(rows, group, strict=True):
                file, at = divmod(int(position), self._rows_a_file)
                self._files[file].seek(at * row.nbytes)
                row[:] = np.frombuffer(self._files[file].read(row.nbytes), np.int16)
            yield torch.from_numpy(rows).view(self._dtype).view(-1, *self._shape).movedim(-1, 1)


def feature_key(plan: Plan, device: Device, weights_sha256: str | None, content_hash: str) -> str:
    """Return a hash of everything that a split's features depend on, apart from which split it is."""
    info = device.describe()
    parts = [weights_sha256, content_hash, plan.strategy, plan.image_size, plan.precision, plan.channels_last]
    parts += [plan.skip_last_blocks, device.inference_batch_size(plan)]
    return hashlib.sha256(json.dumps([*parts, info.name, info.versions, device.threads]).encode()).hexdigest()


def cached_features(
    images: ImageLoader,
    network: Network,
    plan: Plan,
    device: Device,
    monitor: Monitor,
    *,
    cache: DiskCache,
    key: str,
    keep_open: Callable[[BinaryIO], BinaryIO],
) -> FeatureLoader:
    """Return a loader of a split's features, after computing those that are not in the cache.

    `keep_open` is given each file that the loader reads, and must close it when the run ends.
    """
    dtype = torch.bfloat16 if plan.precision == "bf16" else torch.float16

    def embed(batch: torch.Tensor) -> torch.Tensor:
        # The second axis goes last, which for a convolution's channels is how the device wants them back.
        return network.embed(device.copy_in(batch)).movedim(1, -1).to(dtype).contiguous().cpu()

    def build(groups: list[Indices], folder: Path) -> None:
        with (folder / _FILE).open("wb") as file:
            for batch in monitor.timed(images.batches(groups)):
                features = embed(batch)
                if not features.isfinite().all():
                    raise TraindockError(
                        "non_finite_features",
                        "The frozen layers' outputs are not finite in 16 bits. Set cache_features to false.",
                    )
                file.write(features.view(torch.int16).numpy().data)

    shape = tuple(embed(torch.zeros(1, plan.image_size, plan.image_size, 3, dtype=torch.uint8)).shape[1:])
    batch_size, count = device.inference_batch_size(plan), len(images.split)
    batches = sequential_batches(count, batch_size)
    step = math.ceil(max(_SMALLEST_PIECE, count / _MOST_PIECES) / batch_size)
    files = []
    for start in range(0, len(batches), step):
        name = f"features-{key[:32]}-{start // step}-{images.split.name}"
        folder = cache.get_or_build(
            name, 2 * math.prod(shape) * step * batch_size, partial(build, batches[start : start + step])
        )
        files.append(keep_open((folder / _FILE).open("rb")))
        monitor.report()
    return FeatureLoader(images.split, files, step * batch_size, shape, dtype)
