from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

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
        top1_interval (list[float] | None | Unset): Low and high, at 95% confidence.
    """

    split: str
    images: int
    parent_top1: float
    top1: float
    drop: float
    margin: float
    changed_predictions: int
    top1_interval: list[float] | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        split = self.split

        images = self.images

        parent_top1 = self.parent_top1

        top1 = self.top1

        drop = self.drop

        margin = self.margin

        changed_predictions = self.changed_predictions

        top1_interval: list[float] | None | Unset
        if isinstance(self.top1_interval, Unset):
            top1_interval = UNSET
        elif isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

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
        if top1_interval is not UNSET:
            field_dict["top1_interval"] = top1_interval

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

        def _parse_top1_interval(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval", UNSET))

        accuracy_change = cls(
            split=split,
            images=images,
            parent_top1=parent_top1,
            top1=top1,
            drop=drop,
            margin=margin,
            changed_predictions=changed_predictions,
            top1_interval=top1_interval,
        )

        return accuracy_change
