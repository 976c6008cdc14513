from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="AccuracyChange")


@_attrs_define
class AccuracyChange:
    """
    Attributes:
        split (str):
        images (int):
        parent_top1 (float):
        top1 (float): With several labels, precision at 1: the share of labelled images whose likeliest label is right.
        drop (float): Of top-1 or, with several labels, of mAP. Below 0 for a gain.
        margin (float): Of the drop, at 95% confidence.
        changed_predictions (int):
        top1_interval (list[float] | None): Low and high, at 95% confidence.
        mean_average_precision (float | None): With several labels, as are the next three.
        parent_mean_average_precision (float | None):
        macro_f1 (float | None):
        parent_macro_f1 (float | None):
    """

    split: str
    images: int
    parent_top1: float
    top1: float
    drop: float
    margin: float
    changed_predictions: int
    top1_interval: list[float] | None
    mean_average_precision: float | None
    parent_mean_average_precision: float | None
    macro_f1: float | None
    parent_macro_f1: float | None

    def to_dict(self) -> dict[str, Any]:
        split = self.split

        images = self.images

        parent_top1 = self.parent_top1

        top1 = self.top1

        drop = self.drop

        margin = self.margin

        changed_predictions = self.changed_predictions

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        parent_mean_average_precision: float | None
        parent_mean_average_precision = self.parent_mean_average_precision

        macro_f1: float | None
        macro_f1 = self.macro_f1

        parent_macro_f1: float | None
        parent_macro_f1 = self.parent_macro_f1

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
                "top1_interval": top1_interval,
                "mean_average_precision": mean_average_precision,
                "parent_mean_average_precision": parent_mean_average_precision,
                "macro_f1": macro_f1,
                "parent_macro_f1": parent_macro_f1,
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

        def _parse_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_parent_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_mean_average_precision = _parse_parent_mean_average_precision(d.pop("parent_mean_average_precision"))

        def _parse_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        macro_f1 = _parse_macro_f1(d.pop("macro_f1"))

        def _parse_parent_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_macro_f1 = _parse_parent_macro_f1(d.pop("parent_macro_f1"))

        accuracy_change = cls(
            split=split,
            images=images,
            parent_top1=parent_top1,
            top1=top1,
            drop=drop,
            margin=margin,
            changed_predictions=changed_predictions,
            top1_interval=top1_interval,
            mean_average_precision=mean_average_precision,
            parent_mean_average_precision=parent_mean_average_precision,
            macro_f1=macro_f1,
            parent_macro_f1=parent_macro_f1,
        )

        return accuracy_change
