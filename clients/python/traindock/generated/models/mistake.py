from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.judged_box import JudgedBox


T = TypeVar("T", bound="Mistake")


@_attrs_define(repr=False)
class Mistake(Showable):
    """
    Attributes:
        name (str): The file's, in the dataset as it was given.
        label (str): Several have semicolons between them, here and in other fields for one label.
        predicted (str):
        confidence (float): With several labels, in the wrong decision about one of them.
        more_labels (int | None): How many `label` leaves out. It has up to five, the mistaken first.
        more_predicted (int | None): How many `predicted` leaves out, in the same way.
        boxes (list[JudgedBox] | None): Of detection: up to 100, with the false and missed ones first.
    """

    name: str
    label: str
    predicted: str
    confidence: float
    more_labels: int | None
    more_predicted: int | None
    boxes: list[JudgedBox] | None

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        predicted = self.predicted

        confidence = self.confidence

        more_labels: int | None
        more_labels = self.more_labels

        more_predicted: int | None
        more_predicted = self.more_predicted

        boxes: list[dict[str, Any]] | None
        if isinstance(self.boxes, list):
            boxes = []
            for boxes_type_0_item_data in self.boxes:
                boxes_type_0_item = boxes_type_0_item_data.to_dict()
                boxes.append(boxes_type_0_item)

        else:
            boxes = self.boxes

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "predicted": predicted,
                "confidence": confidence,
                "more_labels": more_labels,
                "more_predicted": more_predicted,
                "boxes": boxes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.judged_box import JudgedBox  # noqa: PLC0415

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

        def _parse_boxes(data: object) -> list[JudgedBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                boxes_type_0 = []
                _boxes_type_0 = data
                for boxes_type_0_item_data in _boxes_type_0:
                    boxes_type_0_item = JudgedBox.from_dict(boxes_type_0_item_data)

                    boxes_type_0.append(boxes_type_0_item)

                return boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[JudgedBox] | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        mistake = cls(
            name=name,
            label=label,
            predicted=predicted,
            confidence=confidence,
            more_labels=more_labels,
            more_predicted=more_predicted,
            boxes=boxes,
        )

        return mistake
