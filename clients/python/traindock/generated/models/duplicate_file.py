from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="DuplicateFile")


@_attrs_define(repr=False)
class DuplicateFile(Showable):
    """
    Attributes:
        name (str):
        split (str):
        label (str):
    """

    name: str
    split: str
    label: str

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        split = self.split

        label = self.label

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "split": split,
                "label": label,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        split = d.pop("split")

        label = d.pop("label")

        duplicate_file = cls(
            name=name,
            split=split,
            label=label,
        )

        return duplicate_file
