"""Make the loader of each split as the plan says: decode or compute its rows once, and keep them where they fit."""

import hashlib
import json
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from itertools import chain

import torch
from torch import Tensor

from traindock_core.errors import TraindockError
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.planning.plan import Plan

from ..datasets.stored import Split, StoredDataset
from ..devices import Device
from ..models.network import Network
from ..reporting.monitor import Monitor
from .batch_augmentation import BatchAugmentation
from .disk_cache import DiskCache
from .disk_table import DiskTable
from .feature_augmentation import FeatureCrop
from .loaders import Augmentation, Batch, Loader, ResidentLoader, RowSource, StreamingLoader
from .pixels import PixelLoader
from .sampler import Indices, sequential_batches

_IMAGES_PER_DECODING_TASK = 16
_MOST_BYTES_DECODED_AHEAD = 300_000_000


class SplitLoaders:
    """Makes the loaders of one run. What they hold open is closed with `held`."""

    def __init__(
        self,
        dataset: StoredDataset,
        plan: Plan,
        seed: int,
        device: Device,
        monitor: Monitor,
        cache: DiskCache,
        held: ExitStack,
    ) -> None:
        """Start to decode the training and validation images, if they will be kept in memory."""
        self._dataset, self._plan, self._seed, self._device, self._monitor = dataset, plan, seed, device, monitor
        self._cache, self._held = cache, held
        self._pixels_key = (dataset.manifest.pixel_range, plan.convert_to_srgb)
        self._decoding: dict[str, Iterator[Tensor]] = {}
        if plan.data_location in ("device", "host") and not plan.cache_features:
            pool = held.enter_context(thread_pool(max(1, plan.decode_threads), "decode"))
            self._decoding = {name: self._start_decoding(name, pool) for name in ("train", "validation")}

    def inputs(self, name: str, network: Network, weights_sha256: str | None) -> Loader:
        """Return a loader of a split's cached features or, if the plan caches none, of its images."""
        return self.features(name, network, weights_sha256) if self._plan.cache_features else self.images(name)

    def images(self, name: str) -> Loader:
        """Return a loader of a split's images. The test split is read only once, so it is never kept."""
        plan, split = self._plan, self._dataset.split(name)
        source, augmentation = self._decoder(name, plan.decode_threads), None
        if name == "train" and plan.augments_batches:
            augmentation = BatchAugmentation(plan.augmentation, plan.step_image_size, self._seed)
        if decoded := self._decoding.pop(name, None):
            return self._in_memory(split, self._monitor.timed(decoded), augmentation)
        if plan.data_location == "disk" and name != "test" and not plan.cache_features:
            side, decode = self._side(name), source
            key = _hash(self._pixels_key, side, self._device.versions["pillow"])
            like = torch.empty(side, side, 3, dtype=torch.uint8)
            source = self._on_disk(
                f"images-{key}",
                like,
                split,
                _IMAGES_PER_DECODING_TASK,
                lambda some: self._monitor.timed(decode(some, 0)),
            )
        return self._streaming(split, source, augmentation)

    def features(self, name: str, network: Network, weights_sha256: str | None) -> Loader:
        """Return a loader of the frozen layers' outputs for a split. Those that the cache lacks are computed now."""
        plan, device, images = self._plan, self._device, self.images(name)
        dtype = torch.bfloat16 if plan.precision == "bf16" else torch.float16

        def embed(pixels: Tensor) -> Tensor:
            # The second axis goes last, which for a convolution's channels is how the device wants them back.
            features = network.embed(pixels).movedim(1, -1).to(dtype).contiguous().cpu()
            if not features.isfinite().all():
                message = "The frozen layers' outputs are not finite in 16 bits. Set cache_features to false."
                raise TraindockError("non_finite_features", message)
            return features

        def embed_filled(batch: Batch) -> Tensor:
            # A batch's size chooses the kernels, and so the last bits of the features. So each is filled up.
            filler = [batch.inputs[:1]] * (batch_size - len(batch))
            return embed(torch.cat([batch.inputs, *filler]) if filler else batch.inputs)[: len(batch)]

        def compute(groups: Sequence[Indices]) -> Iterator[Tensor]:
            return self._monitor.timed(device.each(embed_filled, images.batches(groups)))

        info, batch_size = device.describe(), device.inference_batch_size(plan)
        skips = plan.skip_last_blocks and plan.strategy == "head"  # with top, those blocks come after the features
        key = _hash(
            [weights_sha256, self._pixels_key, info.name, info.versions, device.threads, batch_size],
            [
                plan.strategy,
                plan.image_size,
                plan.precision,
                plan.channels_last,
                skips,
                plan.first_trained,
                plan.int8_weights,
            ],
        )
        like = embed(device.copy_in(torch.zeros(1, plan.image_size, plan.image_size, 3, dtype=torch.uint8)))[0]
        table = self._on_disk(f"features-{key}", like, images.split, batch_size, compute)
        crops = name == "train" and plan.feature_crop < 1
        augmentation = FeatureCrop(plan.feature_crop, len(like), self._seed) if crops else None
        if plan.data_location == "device" and name != "test":
            return self._in_memory(
                images.split, table(sequential_batches(len(images.split), batch_size), 0), augmentation
            )
        return self._streaming(images.split, table, augmentation)

    def as_served(self, train: Loader) -> Loader:
        """Return a loader that gives the training split as a prediction would: whole, and at the model's size."""
        plan = self._plan
        if plan.cache_features:
            return train.unaugmented()
        pixels = PixelLoader(train.split, plan.image_size, plan.decode_threads, convert_to_srgb=plan.convert_to_srgb)
        return self._streaming(train.split, lambda groups, _: map(torch.from_numpy, pixels.batches(groups)), None)

    def _start_decoding(self, name: str, pool: Executor) -> Iterator[Tensor]:
        """Return a split's decoded images in chunks. The first are decoded at once, up to a limit on their memory."""
        source = self._decoder(name, threads=0)
        groups = sequential_batches(self._dataset.manifest.splits[name], _IMAGES_PER_DECODING_TASK)
        ahead = math.ceil(_MOST_BYTES_DECODED_AHEAD / (3 * self._side(name) ** 2 * _IMAGES_PER_DECODING_TASK))
        return map_ahead(pool, lambda group: next(source([group], 0)), groups, ahead)

    def _side(self, name: str) -> int:
        return self._plan.stored_image_size if name == "train" else self._plan.image_size

    def _decoder(self, name: str, threads: int) -> RowSource:
        plan, split = self._plan, self._dataset.split(name)
        in_pillow = plan.augmentation if name == "train" and not plan.augments_batches else "none"
        pixels = PixelLoader(
            split, self._side(name), threads, in_pillow, self._seed, convert_to_srgb=plan.convert_to_srgb
        )
        return lambda groups, epoch: map(torch.from_numpy, pixels.batches(groups, epoch))

    def _on_disk(
        self,
        key: str,
        like: Tensor,
        split: Split,
        batch_size: int,
        compute: Callable[[Sequence[Indices]], Iterator[Tensor]],
    ) -> DiskTable:
        return DiskTable(
            key, like, split, batch_size, compute, cache=self._cache, held=self._held, monitor=self._monitor
        )

    def _in_memory(self, split: Split, chunks: Iterator[Tensor], augmentation: Augmentation | None) -> Loader:
        """Gather the split's rows in one table, on the device or the host. No second copy of it is ever held."""
        on_device, first = self._plan.data_location == "device", next(chunks)
        place = self._device.target if on_device else torch.device("cpu")
        table, filled = torch.empty((len(split), *first.shape[1:]), dtype=first.dtype, device=place), 0
        for rows in chain([first], chunks):
            table[filled : (filled := filled + len(rows))].copy_(rows)
            self._monitor.report()
        if on_device:
            return ResidentLoader(split, table, self._device, augmentation)
        return self._streaming(
            split, lambda groups, _: (table.index_select(0, torch.from_numpy(one)) for one in groups), augmentation
        )

    def _streaming(self, split: Split, source: RowSource, augmentation: Augmentation | None) -> Loader:
        # A CPU has no idle time to read ahead in, and its decoder has threads of its own.
        read_ahead = self._device.describe().is_accelerator and self._plan.decode_threads > 0
        return StreamingLoader(split, source, self._device, augmentation, read_ahead=read_ahead)


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
