from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Region")


@_attrs_define(repr=False)
class Region(Showable):
    """
    Attributes:
        box (list[float]): Left, top, right and bottom, as shares of the upright image.
        score (float): Of its worst place, on the scale of `anomaly_score`.
    """

    box: list[float]
    score: float

    def to_dict(self) -> dict[str, Any]:
        box = self.box

        score = self.score

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "box": box,
                "score": score,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        box = cast(list[float], d.pop("box"))

        score = d.pop("score")

        region = cls(
            box=box,
            score=score,
        )

        return region
