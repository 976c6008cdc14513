"""Hold a plan's values in the form that the trainer reads. `planning.planner` chooses them."""

import math
from dataclasses import dataclass
from typing import Any, Self

from ..entities.spec import Choice

BATCH_AUGMENTATIONS = ("flip", "crop", "crop_flip")  # done on the device. The others are done in Pillow
SMALLEST_MICRO_BATCH = 2  # batch norm needs two
_WARM_UP_SHARE = 0.25
_MEAN_CROP_SIDE = 0.875  # as a share of the image's


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A plan holds the final value of every training setting, without the reasons."""

    strategy: str
    head: str
    image_size: int
    skip_last_blocks: bool
    batch_size: int
    micro_batch_size: int
    epochs: int
    optimizer: str
    learning_rate: float
    head_rate_factor: float
    schedule: str
    weight_decay: float
    label_smoothing: float
    class_weighting: str
    augmentation: str
    batch_norm: str
    cache_features: bool
    centre_features: bool
    precision: str
    channels_last: bool
    fused_optimizer: bool
    decode_threads: int
    convert_to_srgb: bool
    feature_crop: float = 1.0  # the share of a cached feature map's side that a step sees
    first_trained: str | None = None  # with top: the module that the frozen layers end before
    crop_size: int | None = None  # that random crops are resized to, if not `image_size`
    int8_weights: bool = False
    device_count: int = 1  # that share each batch
    # `planning.device_path` chooses these two for a training job.
    data_location: str = "source"
    step_mode: str = "eager"

    @property
    def batch_size_each(self) -> int:
        """The most images of a batch that one device takes."""
        return math.ceil(self.batch_size / self.device_count)

    @property
    def augments_batches(self) -> bool:
        """Whether the training images are augmented on the device, a batch at a time."""
        return self.augmentation in BATCH_AUGMENTATIONS

    @property
    def step_image_size(self) -> int:
        """The side of the images that a step trains on."""
        return self.crop_size if self.crop_size and "crop" in self.augmentation else self.image_size

    @property
    def stored_image_size(self) -> int:
        """The side that training images are decoded to. For crops it is larger, so that few need enlarging."""
        return round(self.image_size / _MEAN_CROP_SIDE) if "crop" in self.augmentation else self.image_size

    @classmethod
    def of(cls, choices: dict[str, Choice]) -> Self:
        """Build a plan from the planner's choices."""
        values: dict[str, Any] = {name: choice.value for name, choice in choices.items()}
        return cls(**values)

    def learning_rate_at(self, step: int, total_steps: int) -> float:
        """Return the learning rate for a step, counted from 0.

        The rate is above zero at both ends of the schedule, so that even a run of one step learns.
        """
        if self.schedule == "constant":
            return self.learning_rate
        rising = math.ceil(_WARM_UP_SHARE * total_steps)
        if step < rising:
            return self.learning_rate * (step + 1) / rising
        return self.learning_rate * (1 + math.cos(math.pi * (step + 1 - rising) / (total_steps + 1 - rising))) / 2
