from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="BoxSizes")


@_attrs_define(repr=False)
class BoxSizes(Showable):
    """
    Attributes:
        boxes (int): In the training split, as is all that follows. Crowds and difficult boxes are left out.
        most (int): In one image.
        small (float): The size that a fifth of the boxes are under, in the class where that is least.
        median (float):
        large (float): The longer side that a tenth are over, in the class where that is greatest.
        width (int): Of the usual image, in pixels.
        height (int):
    """

    boxes: int
    most: int
    small: float
    median: float
    large: float
    width: int
    height: int

    def to_dict(self) -> dict[str, Any]:
        boxes = self.boxes

        most = self.most

        small = self.small

        median = self.median

        large = self.large

        width = self.width

        height = self.height

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "boxes": boxes,
                "most": most,
                "small": small,
                "median": median,
                "large": large,
                "width": width,
                "height": height,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        boxes = d.pop("boxes")

        most = d.pop("most")

        small = d.pop("small")

        median = d.pop("median")

        large = d.pop("large")

        width = d.pop("width")

        height = d.pop("height")

        box_sizes = cls(
            boxes=boxes,
            most=most,
            small=small,
            median=median,
            large=large,
            width=width,
            height=height,
        )

        return box_sizes
