from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.phase import Phase
    from ..models.step_times import StepTimes


T = TypeVar("T", bound="Timing")


@_attrs_define(repr=False)
class Timing(Showable):
    """
    Attributes:
        warm_up_steps (int):
        warm_up_ms (float):
        steady (StepTimes):
        phases (list[Phase]):
    """

    warm_up_steps: int
    warm_up_ms: float
    steady: StepTimes
    phases: list[Phase]

    def to_dict(self) -> dict[str, Any]:
        warm_up_steps = self.warm_up_steps

        warm_up_ms = self.warm_up_ms

        steady = self.steady.to_dict()

        phases = []
        for phases_item_data in self.phases:
            phases_item = phases_item_data.to_dict()
            phases.append(phases_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "warm_up_steps": warm_up_steps,
                "warm_up_ms": warm_up_ms,
                "steady": steady,
                "phases": phases,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.phase import Phase  # noqa: PLC0415
        from ..models.step_times import StepTimes  # noqa: PLC0415

        d = dict(src_dict)
        warm_up_steps = d.pop("warm_up_steps")

        warm_up_ms = d.pop("warm_up_ms")

        steady = StepTimes.from_dict(d.pop("steady"))

        phases = []
        _phases = d.pop("phases")
        for phases_item_data in _phases:
            phases_item = Phase.from_dict(phases_item_data)

            phases.append(phases_item)

        timing = cls(
            warm_up_steps=warm_up_steps,
            warm_up_ms=warm_up_ms,
            steady=steady,
            phases=phases,
        )

        return timing
