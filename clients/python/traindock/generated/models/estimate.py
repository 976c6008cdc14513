from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.estimate_plan import EstimatePlan


T = TypeVar("T", bound="Estimate")


@_attrs_define(repr=False)
class Estimate(Showable):
    """
    Attributes:
        worker (str):
        device (str):
        device_name (str):
        model (str): As asked for, or the preset's.
        seconds (float): From its start to its end.
        queue_seconds (float): Until it would start there.
        memory_bytes (int): At its peak, on each device.
        fits (bool): If not, each batch would be done in parts.
        features_cached (bool): An earlier job has probably left its frozen layers' outputs there.
        earlier_jobs (int): Whose speed it goes by. With none, it goes by the worker's self-test.
        one_device_seconds (float | None): With a `device_count` above 1: how long this worker would take alone.
        advice (None | str): Says so if fewer devices would be about as quick, and how many.
        plan (EstimatePlan):
    """

    worker: str
    device: str
    device_name: str
    model: str
    seconds: float
    queue_seconds: float
    memory_bytes: int
    fits: bool
    features_cached: bool
    earlier_jobs: int
    one_device_seconds: float | None
    advice: None | str
    plan: EstimatePlan

    def to_dict(self) -> dict[str, Any]:
        worker = self.worker

        device = self.device

        device_name = self.device_name

        model = self.model

        seconds = self.seconds

        queue_seconds = self.queue_seconds

        memory_bytes = self.memory_bytes

        fits = self.fits

        features_cached = self.features_cached

        earlier_jobs = self.earlier_jobs

        one_device_seconds: float | None
        one_device_seconds = self.one_device_seconds

        advice: None | str
        advice = self.advice

        plan = self.plan.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "worker": worker,
                "device": device,
                "device_name": device_name,
                "model": model,
                "seconds": seconds,
                "queue_seconds": queue_seconds,
                "memory_bytes": memory_bytes,
                "fits": fits,
                "features_cached": features_cached,
                "earlier_jobs": earlier_jobs,
                "one_device_seconds": one_device_seconds,
                "advice": advice,
                "plan": plan,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.estimate_plan import EstimatePlan  # noqa: PLC0415

        d = dict(src_dict)
        worker = d.pop("worker")

        device = d.pop("device")

        device_name = d.pop("device_name")

        model = d.pop("model")

        seconds = d.pop("seconds")

        queue_seconds = d.pop("queue_seconds")

        memory_bytes = d.pop("memory_bytes")

        fits = d.pop("fits")

        features_cached = d.pop("features_cached")

        earlier_jobs = d.pop("earlier_jobs")

        def _parse_one_device_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        one_device_seconds = _parse_one_device_seconds(d.pop("one_device_seconds"))

        def _parse_advice(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        advice = _parse_advice(d.pop("advice"))

        plan = EstimatePlan.from_dict(d.pop("plan"))

        estimate = cls(
            worker=worker,
            device=device,
            device_name=device_name,
            model=model,
            seconds=seconds,
            queue_seconds=queue_seconds,
            memory_bytes=memory_bytes,
            fits=fits,
            features_cached=features_cached,
            earlier_jobs=earlier_jobs,
            one_device_seconds=one_device_seconds,
            advice=advice,
            plan=plan,
        )

        return estimate
