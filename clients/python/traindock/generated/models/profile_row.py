from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.profile_summary import ProfileSummary


T = TypeVar("T", bound="ProfileRow")


@_attrs_define
class ProfileRow:
    """
    Attributes:
        job (str):
        model (str):
        worker (str):
        size (int | None):
        top1 (float | None):
        summary (ProfileSummary):
        speedup (float | None): Its best FPS over the first row's.
    """

    job: str
    model: str
    worker: str
    size: int | None
    top1: float | None
    summary: ProfileSummary
    speedup: float | None

    def to_dict(self) -> dict[str, Any]:
        job = self.job

        model = self.model

        worker = self.worker

        size: int | None
        size = self.size

        top1: float | None
        top1 = self.top1

        summary = self.summary.to_dict()

        speedup: float | None
        speedup = self.speedup

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "job": job,
                "model": model,
                "worker": worker,
                "size": size,
                "top1": top1,
                "summary": summary,
                "speedup": speedup,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415

        d = dict(src_dict)
        job = d.pop("job")

        model = d.pop("model")

        worker = d.pop("worker")

        def _parse_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        size = _parse_size(d.pop("size"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        summary = ProfileSummary.from_dict(d.pop("summary"))

        def _parse_speedup(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        speedup = _parse_speedup(d.pop("speedup"))

        profile_row = cls(
            job=job,
            model=model,
            worker=worker,
            size=size,
            top1=top1,
            summary=summary,
            speedup=speedup,
        )

        return profile_row
