from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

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
        validation_top1 (float):
        seconds (float):
        peak_memory_bytes (int):
        timing (StepTimes):
    """

    epoch: int
    train_loss: float
    validation_loss: float
    validation_top1: float
    seconds: float
    peak_memory_bytes: int
    timing: StepTimes

    def to_dict(self) -> dict[str, Any]:
        epoch = self.epoch

        train_loss = self.train_loss

        validation_loss = self.validation_loss

        validation_top1 = self.validation_top1

        seconds = self.seconds

        peak_memory_bytes = self.peak_memory_bytes

        timing = self.timing.to_dict()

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

        epoch = cls(
            epoch=epoch,
            train_loss=train_loss,
            validation_loss=validation_loss,
            validation_top1=validation_top1,
            seconds=seconds,
            peak_memory_bytes=peak_memory_bytes,
            timing=timing,
        )

        return epoch
