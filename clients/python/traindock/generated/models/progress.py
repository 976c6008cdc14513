from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Progress")


@_attrs_define(repr=False)
class Progress(Showable):
    """
    Attributes:
        phase_done (int | None): Images done, in the phases features and evaluating.
        phase_total (int | None):
        epoch (int): The one under way, counted from 1.
        total_epochs (int | None):
        step (int):
        total_steps (int | None):
        loss (float | None): The mean over this epoch so far.
        images_per_second (float | None):
        eta_seconds (float | None): Until the last training step. Null outside training.
    """

    phase_done: int | None
    phase_total: int | None
    epoch: int
    total_epochs: int | None
    step: int
    total_steps: int | None
    loss: float | None
    images_per_second: float | None
    eta_seconds: float | None

    def to_dict(self) -> dict[str, Any]:
        phase_done: int | None
        phase_done = self.phase_done

        phase_total: int | None
        phase_total = self.phase_total

        epoch = self.epoch

        total_epochs: int | None
        total_epochs = self.total_epochs

        step = self.step

        total_steps: int | None
        total_steps = self.total_steps

        loss: float | None
        loss = self.loss

        images_per_second: float | None
        images_per_second = self.images_per_second

        eta_seconds: float | None
        eta_seconds = self.eta_seconds

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "phase_done": phase_done,
                "phase_total": phase_total,
                "epoch": epoch,
                "total_epochs": total_epochs,
                "step": step,
                "total_steps": total_steps,
                "loss": loss,
                "images_per_second": images_per_second,
                "eta_seconds": eta_seconds,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_phase_done(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        phase_done = _parse_phase_done(d.pop("phase_done"))

        def _parse_phase_total(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        phase_total = _parse_phase_total(d.pop("phase_total"))

        epoch = d.pop("epoch")

        def _parse_total_epochs(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        total_epochs = _parse_total_epochs(d.pop("total_epochs"))

        step = d.pop("step")

        def _parse_total_steps(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        total_steps = _parse_total_steps(d.pop("total_steps"))

        def _parse_loss(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        loss = _parse_loss(d.pop("loss"))

        def _parse_images_per_second(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        images_per_second = _parse_images_per_second(d.pop("images_per_second"))

        def _parse_eta_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        eta_seconds = _parse_eta_seconds(d.pop("eta_seconds"))

        progress = cls(
            phase_done=phase_done,
            phase_total=phase_total,
            epoch=epoch,
            total_epochs=total_epochs,
            step=step,
            total_steps=total_steps,
            loss=loss,
            images_per_second=images_per_second,
            eta_seconds=eta_seconds,
        )

        return progress
