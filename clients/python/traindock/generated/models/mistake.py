from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="Mistake")


@_attrs_define
class Mistake:
    """
    Attributes:
        name (str): The file's, in the dataset as it was given.
        label (str): Several have semicolons between them, here and in other fields for one label.
        predicted (str):
        confidence (float): With several labels, in the wrong decision about one of them.
    """

    name: str
    label: str
    predicted: str
    confidence: float

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        predicted = self.predicted

        confidence = self.confidence

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "predicted": predicted,
                "confidence": confidence,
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

        mistake = cls(
            name=name,
            label=label,
            predicted=predicted,
            confidence=confidence,
        )

        return mistake
