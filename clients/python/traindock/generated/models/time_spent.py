from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="TimeSpent")


@_attrs_define(repr=False)
class TimeSpent(Showable):
    """
    Attributes:
        name (str):
        seconds (float):
        share (float):
    """

    name: str
    seconds: float
    share: float

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        seconds = self.seconds

        share = self.share

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "seconds": seconds,
                "share": share,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        seconds = d.pop("seconds")

        share = d.pop("share")

        time_spent = cls(
            name=name,
            seconds=seconds,
            share=share,
        )

        return time_spent
