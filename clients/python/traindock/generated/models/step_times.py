from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.spread import Spread


T = TypeVar("T", bound="StepTimes")


@_attrs_define(repr=False)
class StepTimes(Showable):
    """
    Attributes:
        steps (int): Without the warm-up. If none is left, the other fields are null.
        images_per_second (float | None):
        step_ms (None | Spread):
        data_ms (None | Spread):
        copy_ms (None | Spread):
        forward_ms (None | Spread):
        backward_ms (None | Spread):
        optimizer_ms (None | Spread):
        graph_ms (None | Spread): Of steps that were replayed as a graph. They lack the three parts above.
    """

    steps: int
    images_per_second: float | None
    step_ms: None | Spread
    data_ms: None | Spread
    copy_ms: None | Spread
    forward_ms: None | Spread
    backward_ms: None | Spread
    optimizer_ms: None | Spread
    graph_ms: None | Spread

    def to_dict(self) -> dict[str, Any]:
        from ..models.spread import Spread  # noqa: PLC0415

        steps = self.steps

        images_per_second: float | None
        images_per_second = self.images_per_second

        step_ms: dict[str, Any] | None
        if isinstance(self.step_ms, Spread):
            step_ms = self.step_ms.to_dict()
        else:
            step_ms = self.step_ms

        data_ms: dict[str, Any] | None
        if isinstance(self.data_ms, Spread):
            data_ms = self.data_ms.to_dict()
        else:
            data_ms = self.data_ms

        copy_ms: dict[str, Any] | None
        if isinstance(self.copy_ms, Spread):
            copy_ms = self.copy_ms.to_dict()
        else:
            copy_ms = self.copy_ms

        forward_ms: dict[str, Any] | None
        if isinstance(self.forward_ms, Spread):
            forward_ms = self.forward_ms.to_dict()
        else:
            forward_ms = self.forward_ms

        backward_ms: dict[str, Any] | None
        if isinstance(self.backward_ms, Spread):
            backward_ms = self.backward_ms.to_dict()
        else:
            backward_ms = self.backward_ms

        optimizer_ms: dict[str, Any] | None
        if isinstance(self.optimizer_ms, Spread):
            optimizer_ms = self.optimizer_ms.to_dict()
        else:
            optimizer_ms = self.optimizer_ms

        graph_ms: dict[str, Any] | None
        if isinstance(self.graph_ms, Spread):
            graph_ms = self.graph_ms.to_dict()
        else:
            graph_ms = self.graph_ms

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "steps": steps,
                "images_per_second": images_per_second,
                "step_ms": step_ms,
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
        from ..models.spread import Spread  # noqa: PLC0415

        d = dict(src_dict)
        steps = d.pop("steps")

        def _parse_images_per_second(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        images_per_second = _parse_images_per_second(d.pop("images_per_second"))

        def _parse_step_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                step_ms_type_0 = Spread.from_dict(data)

                return step_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        step_ms = _parse_step_ms(d.pop("step_ms"))

        def _parse_data_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                data_ms_type_0 = Spread.from_dict(data)

                return data_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        data_ms = _parse_data_ms(d.pop("data_ms"))

        def _parse_copy_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                copy_ms_type_0 = Spread.from_dict(data)

                return copy_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        copy_ms = _parse_copy_ms(d.pop("copy_ms"))

        def _parse_forward_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                forward_ms_type_0 = Spread.from_dict(data)

                return forward_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        forward_ms = _parse_forward_ms(d.pop("forward_ms"))

        def _parse_backward_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                backward_ms_type_0 = Spread.from_dict(data)

                return backward_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        backward_ms = _parse_backward_ms(d.pop("backward_ms"))

        def _parse_optimizer_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                optimizer_ms_type_0 = Spread.from_dict(data)

                return optimizer_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        optimizer_ms = _parse_optimizer_ms(d.pop("optimizer_ms"))

        def _parse_graph_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                graph_ms_type_0 = Spread.from_dict(data)

                return graph_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        graph_ms = _parse_graph_ms(d.pop("graph_ms"))

        step_times = cls(
            steps=steps,
            images_per_second=images_per_second,
            step_ms=step_ms,
            data_ms=data_ms,
            copy_ms=copy_ms,
            forward_ms=forward_ms,
            backward_ms=backward_ms,
            optimizer_ms=optimizer_ms,
            graph_ms=graph_ms,
        )

        return step_times
