from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Disagreement")


@_attrs_define(repr=False)
class Disagreement(Showable):
    """
    Attributes:
        name (str):
        label (str):
        predicted (str):
        confidence (float):
        other_predicted (str):
        other_confidence (float):
    """

    name: str
    label: str
    predicted: str
    confidence: float
    other_predicted: str
    other_confidence: float

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        predicted = self.predicted

        confidence = self.confidence

        other_predicted = self.other_predicted

        other_confidence = self.other_confidence

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "predicted": predicted,
                "confidence": confidence,
                "other_predicted": other_predicted,
                "other_confidence": other_confidence,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        label = d.pop("label")

        predicted = d.pop("predicted")

        confidence = d.pop("confidence")

        other_predicted = d.pop("other_predicted")

        other_confidence = d.pop("other_confidence")

        disagreement = cls(
            name=name,
            label=label,
            predicted=predicted,
            confidence=confidence,
            other_predicted=other_predicted,
            other_confidence=other_confidence,
        )

        return disagreement
