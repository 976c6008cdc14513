from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="WorseClass")


@_attrs_define
class WorseClass:
    """
    Attributes:
        label (str):
        images (int):
        recall (float):
        other_recall (float):
    """

    label: str
    images: int
    recall: float
    other_recall: float

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        images = self.images

        recall = self.recall

        other_recall = self.other_recall

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "images": images,
                "recall": recall,
                "other_recall": other_recall,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        images = d.pop("images")

        recall = d.pop("recall")

        other_recall = d.pop("other_recall")

        worse_class = cls(
            label=label,
            images=images,
            recall=recall,
            other_recall=other_recall,
        )

        return worse_class
