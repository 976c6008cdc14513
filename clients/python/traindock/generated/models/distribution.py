from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Distribution")


@_attrs_define(repr=False)
class Distribution(Showable):
    """
    Attributes:
        good (list[float]):
        faulty (list[float]):
    """

    good: list[float]
    faulty: list[float]

    def to_dict(self) -> dict[str, Any]:
        good = self.good

        faulty = self.faulty

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "good": good,
                "faulty": faulty,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        good = cast(list[float], d.pop("good"))

        faulty = cast(list[float], d.pop("faulty"))

        distribution = cls(
            good=good,
            faulty=faulty,
        )

        return distribution
