from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="ClassMetrics")


@_attrs_define
class ClassMetrics:
    """
    Attributes:
        label (str):
        images (int):
        precision (float | None): Null if the class was never predicted.
        recall (float | None): Null if the split has no image of it.
    """

    label: str
    images: int
    precision: float | None
    recall: float | None

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        images = self.images

        precision: float | None
        precision = self.precision

        recall: float | None
        recall = self.recall

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "images": images,
                "precision": precision,
                "recall": recall,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        images = d.pop("images")

        def _parse_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        precision = _parse_precision(d.pop("precision"))

        def _parse_recall(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        recall = _parse_recall(d.pop("recall"))

        class_metrics = cls(
            label=label,
            images=images,
            precision=precision,
            recall=recall,
        )

        return class_metrics
