from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="JobResult")


@_attrs_define
class JobResult:
    """
    Attributes:
        model (str): The trained model's id.
        top1 (float): From 0 to 1.
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        split (str): Where top1 was measured: test, or validation if there is no test split.
        images (int): How many images top1 was measured on.
    """

    model: str
    top1: float
    top5: float | None
    balanced_accuracy: float | None
    split: str
    images: int

    def to_dict(self) -> dict[str, Any]:
        model = self.model

        top1 = self.top1

        top5: float | None
        top5 = self.top5

        balanced_accuracy: float | None
        balanced_accuracy = self.balanced_accuracy

        split = self.split

        images = self.images

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "top1": top1,
                "top5": top5,
                "balanced_accuracy": balanced_accuracy,
                "split": split,
                "images": images,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        model = d.pop("model")

        top1 = d.pop("top1")

        def _parse_top5(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top5 = _parse_top5(d.pop("top5"))

        def _parse_balanced_accuracy(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        balanced_accuracy = _parse_balanced_accuracy(d.pop("balanced_accuracy"))

        split = d.pop("split")

        images = d.pop("images")

        job_result = cls(
            model=model,
            top1=top1,
            top5=top5,
            balanced_accuracy=balanced_accuracy,
            split=split,
            images=images,
        )

        return job_result
