"""Compute one vector of features for each of some image files, which need not be a dataset's."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray

from traindock_core.errors import TraindockError
from traindock_core.images import preprocess_image
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats, make_plan
from traindock_core.preprocessing import PixelRange, Preprocessing

from ..devices import Device
from ..models.network import Network

T = TypeVar("T")
Features = NDArray[np.float16]


class FeatureExtractor:
    """A frozen network on a device, at the network's own image size."""

    def __init__(self, backbone: Backbone, weights: Path | None, device: Device) -> None:
        head = TrainSpec(dataset="", model=backbone.name, strategy="head", image_size=backbone.image_size)
        stats = DatasetStats(classes=2, splits={"train": 2, "validation": 2}, median_side=backbone.image_size)
        plan = Plan.of(make_plan(head, backbone, stats, device.describe(), cache_room=0))
        self._network = Network(backbone, weights, stats.classes, plan, device, seed=0)
        self._device, self._size, self._batch_size = device, plan.image_size, device.inference_batch_size(plan)

    def batches(
        self, images: Sequence[T], read: Callable[[T], bytes], pixel_range: PixelRange | None
    ) -> Iterator[Features]:
        """Yield the images' features in order, a batch at a time."""
        preprocessing = Preprocessing(image_size=self._size, pixel_range=pixel_range, convert_to_srgb=True)

        def decoded(image: T) -> NDArray[np.uint8]:
            return preprocess_image(read(image), preprocessing)

        def embed(pixels: Sequence[NDArray[np.uint8]]) -> Features:
            return unit_length(self._network.embed(self._device.copy_in(torch.from_numpy(np.stack(pixels)))))

        groups = (images[start : start + self._batch_size] for start in range(0, len(images), self._batch_size))
        with ThreadPoolExecutor(self._device.threads, "decode") as pool:
            yield from self._device.each(embed, (list(pool.map(decoded, group)) for group in groups))


def unit_length(features: torch.Tensor) -> Features:
    """Return each row with length 1, as it is stored."""
    rows: Features = torch.nn.functional.normalize(features.float().cpu()).half().numpy()
    if not np.isfinite(rows).all():
        raise TraindockError("non_finite_features", "The network's outputs are not finite on this device. Use another.")
    return rows
