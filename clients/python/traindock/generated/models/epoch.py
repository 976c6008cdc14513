from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.score import Score
    from ..models.step_times import StepTimes


T = TypeVar("T", bound="Epoch")


@_attrs_define(repr=False)
class Epoch(Showable):
    """
    Attributes:
        validation_score (Score):
        validation_top1 (float | None): Of classification.
        validation_mean_average_precision (float | None): Of multi_label.
        validation_images (int | None):
        validation_interval (list[float] | None): Of `validation_top1`.
        epoch (int):
        train_loss (float): With label smoothing, where the plan has it.
        validation_loss (float):
        seconds (float):
        peak_memory_bytes (int):
        timing (StepTimes):
    """

    validation_score: Score
    validation_top1: float | None
    validation_mean_average_precision: float | None
    validation_images: int | None
    validation_interval: list[float] | None
    epoch: int
    train_loss: float
    validation_loss: float
    seconds: float
    peak_memory_bytes: int
    timing: StepTimes

    def to_dict(self) -> dict[str, Any]:
        validation_score = self.validation_score.to_dict()

        validation_top1: float | None
        validation_top1 = self.validation_top1

        validation_mean_average_precision: float | None
        validation_mean_average_precision = self.validation_mean_average_precision

        validation_images: int | None
        validation_images = self.validation_images

        validation_interval: list[float] | None
        if isinstance(self.validation_interval, list):
            validation_interval = self.validation_interval

        else:
            validation_interval = self.validation_interval

        epoch = self.epoch

        train_loss = self.train_loss

        validation_loss = self.validation_loss

        seconds = self.seconds

        peak_memory_bytes = self.peak_memory_bytes

        timing = self.timing.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "validation_score": validation_score,
                "validation_top1": validation_top1,
                "validation_mean_average_precision": validation_mean_average_precision,
                "validation_images": validation_images,
                "validation_interval": validation_interval,
                "epoch": epoch,
                "train_loss": train_loss,
                "validation_loss": validation_loss,
                "seconds": seconds,
                "peak_memory_bytes": peak_memory_bytes,
                "timing": timing,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.score import Score  # noqa: PLC0415
        from ..models.step_times import StepTimes  # noqa: PLC0415

        d = dict(src_dict)
        validation_score = Score.from_dict(d.pop("validation_score"))

        def _parse_validation_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_top1 = _parse_validation_top1(d.pop("validation_top1"))

        def _parse_validation_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_mean_average_precision = _parse_validation_mean_average_precision(
            d.pop("validation_mean_average_precision")
        )

        def _parse_validation_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        validation_images = _parse_validation_images(d.pop("validation_images"))

        def _parse_validation_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                validation_interval_type_0 = cast(list[float], data)

                return validation_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        validation_interval = _parse_validation_interval(d.pop("validation_interval"))

        epoch = d.pop("epoch")

        train_loss = d.pop("train_loss")

        validation_loss = d.pop("validation_loss")

        seconds = d.pop("seconds")

        peak_memory_bytes = d.pop("peak_memory_bytes")

        timing = StepTimes.from_dict(d.pop("timing"))

        epoch = cls(
            validation_score=validation_score,
            validation_top1=validation_top1,
            validation_mean_average_precision=validation_mean_average_precision,
            validation_images=validation_images,
            validation_interval=validation_interval,
            epoch=epoch,
            train_loss=train_loss,
            validation_loss=validation_loss,
            seconds=seconds,
            peak_memory_bytes=peak_memory_bytes,
            timing=timing,
        )

        return epoch
