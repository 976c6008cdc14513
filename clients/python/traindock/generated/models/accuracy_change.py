from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="AccuracyChange")


@_attrs_define
class AccuracyChange:
    """
    Attributes:
        split (str):
        images (int):
        parent_top1 (float):
        top1 (float):
        drop (float): Below 0 for a gain.
        margin (float): Of the drop, at 95% confidence.
        changed_predictions (int):
    """

    split: str
    images: int
    parent_top1: float
    top1: float
    drop: float
    margin: float
    changed_predictions: int

    def to_dict(self) -> dict[str, Any]:
        split = self.split

        images = self.images

        parent_top1 = self.parent_top1

        top1 = self.top1

        drop = self.drop

        margin = self.margin

        changed_predictions = self.changed_predictions

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "split": split,
                "images": images,
                "parent_top1": parent_top1,
                "top1": top1,
                "drop": drop,
                "margin": margin,
                "changed_predictions": changed_predictions,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        split = d.pop("split")

        images = d.pop("images")

        parent_top1 = d.pop("parent_top1")

        top1 = d.pop("top1")

        drop = d.pop("drop")

        margin = d.pop("margin")

        changed_predictions = d.pop("changed_predictions")

        accuracy_change = cls(
            split=split,
            images=images,
            parent_top1=parent_top1,
            top1=top1,
            drop=drop,
            margin=margin,
            changed_predictions=changed_predictions,
        )

        return accuracy_change
