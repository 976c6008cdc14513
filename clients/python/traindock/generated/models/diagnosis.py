from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.advice import Advice
    from ..models.time_spent import TimeSpent


T = TypeVar("T", bound="Diagnosis")


@_attrs_define(repr=False)
class Diagnosis(Showable):
    """
    Attributes:
        seconds (float):
        parts (list[TimeSpent]): The longest first.
        achieved_tflops (float): While it was computing.
        peak_tflops (float): Of a large matrix product on its device, in its precision.
        share_of_peak (float):
        advice (Advice):
    """

    seconds: float
    parts: list[TimeSpent]
    achieved_tflops: float
    peak_tflops: float
    share_of_peak: float
    advice: Advice

    def to_dict(self) -> dict[str, Any]:
        seconds = self.seconds

        parts = []
        for parts_item_data in self.parts:
            parts_item = parts_item_data.to_dict()
            parts.append(parts_item)

        achieved_tflops = self.achieved_tflops

        peak_tflops = self.peak_tflops

        share_of_peak = self.share_of_peak

        advice = self.advice.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "seconds": seconds,
                "parts": parts,
                "achieved_tflops": achieved_tflops,
                "peak_tflops": peak_tflops,
                "share_of_peak": share_of_peak,
                "advice": advice,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.advice import Advice  # noqa: PLC0415
        from ..models.time_spent import TimeSpent  # noqa: PLC0415

        d = dict(src_dict)
        seconds = d.pop("seconds")

        parts = []
        _parts = d.pop("parts")
        for parts_item_data in _parts:
            parts_item = TimeSpent.from_dict(parts_item_data)

            parts.append(parts_item)

        achieved_tflops = d.pop("achieved_tflops")

        peak_tflops = d.pop("peak_tflops")

        share_of_peak = d.pop("share_of_peak")

        advice = Advice.from_dict(d.pop("advice"))

        diagnosis = cls(
            seconds=seconds,
            parts=parts,
            achieved_tflops=achieved_tflops,
            peak_tflops=peak_tflops,
            share_of_peak=share_of_peak,
            advice=advice,
        )

        return diagnosis
