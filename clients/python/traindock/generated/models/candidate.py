from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.point import Point


T = TypeVar("T", bound="Candidate")


@_attrs_define(repr=False)
class Candidate(Showable):
    """
    Attributes:
        precision (str):
        best (None | Point):
        validation_drop (float | None):
        busy_cores (float | None): Set if other work disturbed its measurement.
        verdict (str):
    """

    precision: str
    best: None | Point
    validation_drop: float | None
    busy_cores: float | None
    verdict: str

    def to_dict(self) -> dict[str, Any]:
        from ..models.point import Point  # noqa: PLC0415

        precision = self.precision

        best: dict[str, Any] | None
        if isinstance(self.best, Point):
            best = self.best.to_dict()
        else:
            best = self.best

        validation_drop: float | None
        validation_drop = self.validation_drop

        busy_cores: float | None
        busy_cores = self.busy_cores

        verdict = self.verdict

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "precision": precision,
                "best": best,
                "validation_drop": validation_drop,
                "busy_cores": busy_cores,
                "verdict": verdict,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.point import Point  # noqa: PLC0415

        d = dict(src_dict)
        precision = d.pop("precision")

        def _parse_best(data: object) -> None | Point:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                best_type_0 = Point.from_dict(data)

                return best_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Point, data)

        best = _parse_best(d.pop("best"))

        def _parse_validation_drop(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_drop = _parse_validation_drop(d.pop("validation_drop"))

        def _parse_busy_cores(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        busy_cores = _parse_busy_cores(d.pop("busy_cores"))

        verdict = d.pop("verdict")

        candidate = cls(
            precision=precision,
            best=best,
            validation_drop=validation_drop,
            busy_cores=busy_cores,
            verdict=verdict,
        )

        return candidate
