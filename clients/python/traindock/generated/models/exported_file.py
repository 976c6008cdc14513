from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="ExportedFile")


@_attrs_define(repr=False)
class ExportedFile(Showable):
    """
    Attributes:
        name (str):
        format_ (str):
        precision (str):
        size (int): In bytes.
    """

    name: str
    format_: str
    precision: str
    size: int

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        format_ = self.format_

        precision = self.precision

        size = self.size

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "format": format_,
                "precision": precision,
                "size": size,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        format_ = d.pop("format")

        precision = d.pop("precision")

        size = d.pop("size")

        exported_file = cls(
            name=name,
            format_=format_,
            precision=precision,
            size=size,
        )

        return exported_file

    format = property(lambda self: self.format_)
