from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="Mistake")


@_attrs_define
class Mistake:
    """
    Attributes:
        name (str): The file's, in the dataset as it was given.
        label (str): Several have semicolons between them, here and in other fields for one label.
        predicted (str):
        confidence (float): With several labels, in the wrong decision about one of them.
        more_labels (int | None | Unset): How many `label` leaves out. It has up to five, the mistaken first.
        more_predicted (int | None | Unset): How many `predicted` leaves out, in the same way.
    """

    name: str
    label: str
    predicted: str
    confidence: float
    more_labels: int | None | Unset = UNSET
    more_predicted: int | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        predicted = self.predicted

        confidence = self.confidence

        more_labels: int | None | Unset
        if isinstance(self.more_labels, Unset):
            more_labels = UNSET
        else:
            more_labels = self.more_labels

        more_predicted: int | None | Unset
        if isinstance(self.more_predicted, Unset):
            more_predicted = UNSET
        else:
            more_predicted = self.more_predicted

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "predicted": predicted,
                "confidence": confidence,
            }
        )
        if more_labels is not UNSET:
            field_dict["more_labels"] = more_labels
        if more_predicted is not UNSET:
            field_dict["more_predicted"] = more_predicted

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        label = d.pop("label")

        predicted = d.pop("predicted")

        confidence = d.pop("confidence")

        def _parse_more_labels(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        more_labels = _parse_more_labels(d.pop("more_labels", UNSET))

        def _parse_more_predicted(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        more_predicted = _parse_more_predicted(d.pop("more_predicted", UNSET))

        mistake = cls(
            name=name,
            label=label,
            predicted=predicted,
            confidence=confidence,
            more_labels=more_labels,
            more_predicted=more_predicted,
        )

        return mistake
