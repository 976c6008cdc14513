from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

T = TypeVar("T", bound="BoxRequest")


@_attrs_define(repr=False)
class BoxRequest(Showable):
    """
    Attributes:
        label (str): Its class.
        box (list[float]): Left, top, right and bottom, as shares of the upright image.
        crowd (bool | Unset): It holds many objects. A detector neither learns from it, nor is scored in it.
        difficult (bool | Unset): A detector may find it or miss it, and its score stays the same.
    """

    label: str
    box: list[float]
    crowd: bool | Unset = UNSET
    difficult: bool | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        box = self.box

        crowd = self.crowd

        difficult = self.difficult

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "box": box,
            }
        )
        if crowd is not UNSET:
            field_dict["crowd"] = crowd
        if difficult is not UNSET:
            field_dict["difficult"] = difficult

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        label = d.pop("label")

        box = cast(list[float], d.pop("box"))

        crowd = d.pop("crowd", UNSET)

        difficult = d.pop("difficult", UNSET)

        box_request = cls(
            label=label,
            box=box,
            crowd=crowd,
            difficult=difficult,
        )

        return box_request
