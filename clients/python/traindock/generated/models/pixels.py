from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Pixels")


@_attrs_define(repr=False)
class Pixels(Showable):
    """
    Attributes:
        min_ (int):
        median (int):
        max_ (int):
    """

    min_: int
    median: int
    max_: int

    def to_dict(self) -> dict[str, Any]:
        min_ = self.min_

        median = self.median

        max_ = self.max_

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "min": min_,
                "median": median,
                "max": max_,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        min_ = d.pop("min")

        median = d.pop("median")

        max_ = d.pop("max")

        pixels = cls(
            min_=min_,
            median=median,
            max_=max_,
        )

        return pixels

    min = property(lambda self: self.min_)
    max = property(lambda self: self.max_)
