from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Spread")


@_attrs_define(repr=False)
class Spread(Showable):
    """
    Attributes:
        p50 (float):
        p95 (float):
        total (float):
    """

    p50: float
    p95: float
    total: float

    def to_dict(self) -> dict[str, Any]:
        p50 = self.p50

        p95 = self.p95

        total = self.total

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "p50": p50,
                "p95": p95,
                "total": total,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        p50 = d.pop("p50")

        p95 = d.pop("p95")

        total = d.pop("total")

        spread = cls(
            p50=p50,
            p95=p95,
            total=total,
        )

        return spread
