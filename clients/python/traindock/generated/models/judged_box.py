from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="JudgedBox")


@_attrs_define(repr=False)
class JudgedBox(Showable):
    """
    Attributes:
        label (str):
        box (list[float]): Left, top, right and bottom, as shares of the upright image.
        outcome (str): found, false or missed.
        probability (float | None): Null for a missed box.
    """

    label: str
    box: list[float]
    outcome: str
    probability: float | None

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        box = self.box

        outcome = self.outcome

        probability: float | None
        probability = self.probability

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "box": box,
                "outcome": outcome,
                "probability": probability,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        box = cast(list[float], d.pop("box"))

        outcome = d.pop("outcome")

        def _parse_probability(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        probability = _parse_probability(d.pop("probability"))

        judged_box = cls(
            label=label,
            box=box,
            outcome=outcome,
            probability=probability,
        )

        return judged_box
