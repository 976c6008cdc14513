from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Artifact")


@_attrs_define(repr=False)
class Artifact(Showable):
    """
    Attributes:
        name (str):
        size (int): In bytes.
        sha256 (str):
    """

    name: str
    size: int
    sha256: str

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        size = self.size

        sha256 = self.sha256

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "size": size,
                "sha256": sha256,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        size = d.pop("size")

        sha256 = d.pop("sha256")

        artifact = cls(
            name=name,
            size=size,
            sha256=sha256,
        )

        return artifact
