from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Agreement")


@_attrs_define(repr=False)
class Agreement(Showable):
    """
    Attributes:
        reference (str): The engine that ran the model which it came from.
        images (int):
        same_top1 (float): The share of them for which both name the same class, or the same labels.
        largest_difference (float): Between two probabilities.
    """

    reference: str
    images: int
    same_top1: float
    largest_difference: float

    def to_dict(self) -> dict[str, Any]:
        reference = self.reference

        images = self.images

        same_top1 = self.same_top1

        largest_difference = self.largest_difference

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "reference": reference,
                "images": images,
                "same_top1": same_top1,
                "largest_difference": largest_difference,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        reference = d.pop("reference")

        images = d.pop("images")

        same_top1 = d.pop("same_top1")

        largest_difference = d.pop("largest_difference")

        agreement = cls(
            reference=reference,
            images=images,
            same_top1=same_top1,
            largest_difference=largest_difference,
        )

        return agreement
