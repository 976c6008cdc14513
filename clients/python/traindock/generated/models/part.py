from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Part")


@_attrs_define(repr=False)
class Part(Showable):
    """
    Attributes:
        number (int):
        size (int):
        sha256 (str):
    """

    number: int
    size: int
    sha256: str

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        size = self.size

        sha256 = self.sha256

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "size": size,
                "sha256": sha256,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        number = d.pop("number")

        size = d.pop("size")

        sha256 = d.pop("sha256")

        part = cls(
            number=number,
            size=size,
            sha256=sha256,
        )

        return part
