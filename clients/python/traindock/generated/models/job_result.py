from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="JobResult")


@_attrs_define
class JobResult:
    """
    Attributes:
        model (None | str): The id of the model that it made.
        top1 (float | None): From 0 to 1.
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        split (None | str): Where top1 was measured: test, or validation if there is no test split.
        images (int | None): How many images top1 was measured on.
    """

    model: None | str
    top1: float | None
    top5: float | None
    balanced_accuracy: float | None
    split: None | str
    images: int | None

    def to_dict(self) -> dict[str, Any]:
        model: None | str
        model = self.model

        top1: float | None
        top1 = self.top1

        top5: float | None
        top5 = self.top5

        balanced_accuracy: float | None
        balanced_accuracy = self.balanced_accuracy

        split: None | str
        split = self.split

        images: int | None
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

        def _parse_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        model = _parse_model(d.pop("model"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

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

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        def _parse_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        images = _parse_images(d.pop("images"))

        job_result = cls(
            model=model,
            top1=top1,
            top5=top5,
            balanced_accuracy=balanced_accuracy,
            split=split,
            images=images,
        )

        return job_result
