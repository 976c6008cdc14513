from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="CurvePoint")


@_attrs_define(repr=False)
class CurvePoint(Showable):
    """
    Attributes:
        step (int): The last of them.
        epoch (int):
        loss (float):
        learning_rate (float):
        data_ms (float | None):
        copy_ms (float | None):
        forward_ms (float | None):
        backward_ms (float | None):
        optimizer_ms (float | None):
        graph_ms (float | None):
    """

    step: int
    epoch: int
    loss: float
    learning_rate: float
    data_ms: float | None
    copy_ms: float | None
    forward_ms: float | None
    backward_ms: float | None
    optimizer_ms: float | None
    graph_ms: float | None

    def to_dict(self) -> dict[str, Any]:
        step = self.step

        epoch = self.epoch

        loss = self.loss

        learning_rate = self.learning_rate

        data_ms: float | None
        data_ms = self.data_ms

        copy_ms: float | None
        copy_ms = self.copy_ms

        forward_ms: float | None
        forward_ms = self.forward_ms

        backward_ms: float | None
        backward_ms = self.backward_ms

        optimizer_ms: float | None
        optimizer_ms = self.optimizer_ms

        graph_ms: float | None
        graph_ms = self.graph_ms

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "step": step,
                "epoch": epoch,
                "loss": loss,
                "learning_rate": learning_rate,
                "data_ms": data_ms,
                "copy_ms": copy_ms,
                "forward_ms": forward_ms,
                "backward_ms": backward_ms,
                "optimizer_ms": optimizer_ms,
                "graph_ms": graph_ms,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        step = d.pop("step")

        epoch = d.pop("epoch")

        loss = d.pop("loss")

        learning_rate = d.pop("learning_rate")

        def _parse_data_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        data_ms = _parse_data_ms(d.pop("data_ms"))

        def _parse_copy_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        copy_ms = _parse_copy_ms(d.pop("copy_ms"))

        def _parse_forward_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        forward_ms = _parse_forward_ms(d.pop("forward_ms"))

        def _parse_backward_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        backward_ms = _parse_backward_ms(d.pop("backward_ms"))

        def _parse_optimizer_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        optimizer_ms = _parse_optimizer_ms(d.pop("optimizer_ms"))

        def _parse_graph_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        graph_ms = _parse_graph_ms(d.pop("graph_ms"))

        curve_point = cls(
            step=step,
            epoch=epoch,
            loss=loss,
            learning_rate=learning_rate,
            data_ms=data_ms,
            copy_ms=copy_ms,
            forward_ms=forward_ms,
            backward_ms=backward_ms,
            optimizer_ms=optimizer_ms,
            graph_ms=graph_ms,
        )

        return curve_point
