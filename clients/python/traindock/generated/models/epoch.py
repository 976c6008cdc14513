from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.step_times import StepTimes


T = TypeVar("T", bound="Epoch")


@_attrs_define
class Epoch:
    """
    Attributes:
        epoch (int):
        train_loss (float): With label smoothing, where the plan has it.
        validation_loss (float):
        validation_top1 (float): With several labels, precision at 1: the share of labelled images whose likeliest label
            is right.
        seconds (float):
        peak_memory_bytes (int):
        timing (StepTimes):
        validation_images (int | None):
        validation_interval (list[float] | None):
        validation_mean_average_precision (float | None): With several labels.
    """

    epoch: int
    train_loss: float
    validation_loss: float
    validation_top1: float
    seconds: float
    peak_memory_bytes: int
    timing: StepTimes
    validation_images: int | None
    validation_interval: list[float] | None
    validation_mean_average_precision: float | None

    def to_dict(self) -> dict[str, Any]:
        epoch = self.epoch

        train_loss = self.train_loss

        validation_loss = self.validation_loss

        validation_top1 = self.validation_top1

        seconds = self.seconds

        peak_memory_bytes = self.peak_memory_bytes

        timing = self.timing.to_dict()

        validation_images: int | None
        validation_images = self.validation_images

        validation_interval: list[float] | None
        if isinstance(self.validation_interval, list):
            validation_interval = self.validation_interval

        else:
            validation_interval = self.validation_interval

        validation_mean_average_precision: float | None
        validation_mean_average_precision = self.validation_mean_average_precision

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "epoch": epoch,
                "train_loss": train_loss,
                "validation_loss": validation_loss,
                "validation_top1": validation_top1,
                "seconds": seconds,
                "peak_memory_bytes": peak_memory_bytes,
                "timing": timing,
                "validation_images": validation_images,
                "validation_interval": validation_interval,
                "validation_mean_average_precision": validation_mean_average_precision,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.step_times import StepTimes  # noqa: PLC0415

        d = dict(src_dict)
        epoch = d.pop("epoch")

        train_loss = d.pop("train_loss")

        validation_loss = d.pop("validation_loss")

        validation_top1 = d.pop("validation_top1")

        seconds = d.pop("seconds")

        peak_memory_bytes = d.pop("peak_memory_bytes")

        timing = StepTimes.from_dict(d.pop("timing"))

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

        def _parse_validation_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_mean_average_precision = _parse_validation_mean_average_precision(
            d.pop("validation_mean_average_precision")
        )

        epoch = cls(
            epoch=epoch,
            train_loss=train_loss,
            validation_loss=validation_loss,
            validation_top1=validation_top1,
            seconds=seconds,
            peak_memory_bytes=peak_memory_bytes,
            timing=timing,
            validation_images=validation_images,
            validation_interval=validation_interval,
            validation_mean_average_precision=validation_mean_average_precision,
        )

        return epoch
