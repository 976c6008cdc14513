from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="PredictedBox")


@_attrs_define(repr=False)
class PredictedBox(Showable):
    """
    Attributes:
        label (str):
        probability (float):
        box (list[float]): Left, top, right and bottom, as shares of the upright image.
    """

    label: str
    probability: float
    box: list[float]

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        probability = self.probability

        box = self.box

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "probability": probability,
                "box": box,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        probability = d.pop("probability")

        box = cast(list[float], d.pop("box"))

        predicted_box = cls(
            label=label,
            probability=probability,
            box=box,
        )

        return predicted_box
