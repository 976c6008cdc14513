from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="ClassCounts")


@_attrs_define(repr=False)
class ClassCounts(Showable):
    """
    Attributes:
        label (str):
        train (int):
        validation (int):
        test (int):
        boxes (int | None): In all splits, if the task has boxes.
    """

    label: str
    train: int
    validation: int
    test: int
    boxes: int | None

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        train = self.train

        validation = self.validation

        test = self.test

        boxes: int | None
        boxes = self.boxes

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "train": train,
                "validation": validation,
                "test": test,
                "boxes": boxes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        train = d.pop("train")

        validation = d.pop("validation")

        test = d.pop("test")

        def _parse_boxes(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        class_counts = cls(
            label=label,
            train=train,
            validation=validation,
            test=test,
            boxes=boxes,
        )

        return class_counts
