from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="WorseClass")


@_attrs_define(repr=False)
class WorseClass(Showable):
    """
    Attributes:
        label (str):
        images (int):
        recall (float):
        other_recall (float):
        f1 (float | None): With several labels.
        other_f1 (float | None):
    """

    label: str
    images: int
    recall: float
    other_recall: float
    f1: float | None
    other_f1: float | None

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        images = self.images

        recall = self.recall

        other_recall = self.other_recall

        f1: float | None
        f1 = self.f1

        other_f1: float | None
        other_f1 = self.other_f1

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "images": images,
                "recall": recall,
                "other_recall": other_recall,
                "f1": f1,
                "other_f1": other_f1,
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

        def _parse_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        f1 = _parse_f1(d.pop("f1"))

        def _parse_other_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        other_f1 = _parse_other_f1(d.pop("other_f1"))

        worse_class = cls(
            label=label,
            images=images,
            recall=recall,
            other_recall=other_recall,
            f1=f1,
            other_f1=other_f1,
        )

        return worse_class
