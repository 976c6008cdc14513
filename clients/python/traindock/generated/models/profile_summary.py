from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.point import Point


T = TypeVar("T", bound="ProfileSummary")


@_attrs_define(repr=False)
class ProfileSummary(Showable):
    """
    Attributes:
        precision (str):
        inference_device (str):
        device_name (str):
        max_latency_ms (float | None):
        best (None | Point): Null if no point meets the bound.
        quickest (Point):
        busy_cores (float | None): Set if other work disturbed its host.
    """

    precision: str
    inference_device: str
    device_name: str
    max_latency_ms: float | None
    best: None | Point
    quickest: Point
    busy_cores: float | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.point import Point  # noqa: PLC0415

        precision = self.precision

        inference_device = self.inference_device

        device_name = self.device_name

        max_latency_ms: float | None
        max_latency_ms = self.max_latency_ms

        best: dict[str, Any] | None
        if isinstance(self.best, Point):
            best = self.best.to_dict()
        else:
            best = self.best

        quickest = self.quickest.to_dict()

        busy_cores: float | None
        busy_cores = self.busy_cores

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "precision": precision,
                "inference_device": inference_device,
                "device_name": device_name,
                "max_latency_ms": max_latency_ms,
                "best": best,
                "quickest": quickest,
                "busy_cores": busy_cores,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.point import Point  # noqa: PLC0415

        d = dict(src_dict)
        precision = d.pop("precision")

        inference_device = d.pop("inference_device")

        device_name = d.pop("device_name")

        def _parse_max_latency_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_latency_ms = _parse_max_latency_ms(d.pop("max_latency_ms"))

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

        quickest = Point.from_dict(d.pop("quickest"))

        def _parse_busy_cores(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        busy_cores = _parse_busy_cores(d.pop("busy_cores"))

        profile_summary = cls(
            precision=precision,
            inference_device=inference_device,
            device_name=device_name,
            max_latency_ms=max_latency_ms,
            best=best,
            quickest=quickest,
            busy_cores=busy_cores,
        )

        return profile_summary
