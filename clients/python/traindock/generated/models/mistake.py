from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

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
        more_labels (int | None): How many `label` leaves out. It has up to five, the mistaken first.
        more_predicted (int | None): How many `predicted` leaves out, in the same way.
    """

    name: str
    label: str
    predicted: str
    confidence: float
    more_labels: int | None
    more_predicted: int | None

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        predicted = self.predicted

        confidence = self.confidence

        more_labels: int | None
        more_labels = self.more_labels

        more_predicted: int | None
        more_predicted = self.more_predicted

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "predicted": predicted,
                "confidence": confidence,
                "more_labels": more_labels,
                "more_predicted": more_predicted,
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

        def _parse_more_labels(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        more_labels = _parse_more_labels(d.pop("more_labels"))

        def _parse_more_predicted(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        more_predicted = _parse_more_predicted(d.pop("more_predicted"))

        mistake = cls(
            name=name,
            label=label,
            predicted=predicted,
            confidence=confidence,
            more_labels=more_labels,
            more_predicted=more_predicted,
        )

        return mistake
