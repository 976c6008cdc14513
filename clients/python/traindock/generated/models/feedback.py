from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Feedback")


@_attrs_define(repr=False)
class Feedback(Showable):
    """
    Attributes:
        prediction (str):
        labels (list[str]): As the model spells them.
        right (bool | None): Whether the model gave exactly these. Of a detector: as many boxes of each class, at its
            own thresholds. Null with a crowd or a difficult box.
        new_classes (list[str]): Those that the model lacks, which may be misspelt.
        counted (bool): Whether it counts towards accuracy. A predict-only key's does once a person confirms it.
        photo (str): captured, awaited if the API may still hold it in memory, or not_kept.
    """

    prediction: str
    labels: list[str]
    right: bool | None
    new_classes: list[str]
    counted: bool
    photo: str

    def to_dict(self) -> dict[str, Any]:
        prediction = self.prediction

        labels = self.labels

        right: bool | None
        right = self.right

        new_classes = self.new_classes

        counted = self.counted

        photo = self.photo

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "prediction": prediction,
                "labels": labels,
                "right": right,
                "new_classes": new_classes,
                "counted": counted,
                "photo": photo,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        prediction = d.pop("prediction")

        labels = cast(list[str], d.pop("labels"))

        def _parse_right(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        right = _parse_right(d.pop("right"))

        new_classes = cast(list[str], d.pop("new_classes"))

        counted = d.pop("counted")

        photo = d.pop("photo")

        feedback = cls(
            prediction=prediction,
            labels=labels,
            right=right,
            new_classes=new_classes,
            counted=counted,
            photo=photo,
        )

        return feedback
