from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="InboxClass")


@_attrs_define(repr=False)
class InboxClass(Showable):
    """
    Attributes:
        name (str):
        labelled (int):
        suggested (int): Of the unlabelled images, apart from those that fit no class.
    """

    name: str
    labelled: int
    suggested: int

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        labelled = self.labelled

        suggested = self.suggested

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "labelled": labelled,
                "suggested": suggested,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        labelled = d.pop("labelled")

        suggested = d.pop("suggested")

        inbox_class = cls(
            name=name,
            labelled=labelled,
            suggested=suggested,
        )

        return inbox_class
