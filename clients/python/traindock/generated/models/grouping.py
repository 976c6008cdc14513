from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Grouping")


@_attrs_define(repr=False)
class Grouping(Showable):
    """
    Attributes:
        by (str): copies, crops, given groups, file names, pictures or faint likeness.
        groups (int): How many groups this evidence made or enlarged.
        images (int): In those groups.
        example (str): Two images of the largest.
    """

    by: str
    groups: int
    images: int
    example: str

    def to_dict(self) -> dict[str, Any]:
        by = self.by

        groups = self.groups

        images = self.images

        example = self.example

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "by": by,
                "groups": groups,
                "images": images,
                "example": example,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        by = d.pop("by")

        groups = d.pop("groups")

        images = d.pop("images")

        example = d.pop("example")

        grouping = cls(
            by=by,
            groups=groups,
            images=images,
            example=example,
        )

        return grouping
