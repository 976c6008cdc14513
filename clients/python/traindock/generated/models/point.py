from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Point")


@_attrs_define(repr=False)
class Point(Showable):
    """
    Attributes:
        batch_size (int):
        streams (int):
        requests (int): In flight at once.
        fps (float):
        latency_ms_p50 (float): Of a whole batch.
        latency_ms_p95 (float):
        latency_ms_p99 (float):
        samples (int): The batches that were timed.
    """

    batch_size: int
    streams: int
    requests: int
    fps: float
    latency_ms_p50: float
    latency_ms_p95: float
    latency_ms_p99: float
    samples: int

    def to_dict(self) -> dict[str, Any]:
        batch_size = self.batch_size

        streams = self.streams

        requests = self.requests

        fps = self.fps

        latency_ms_p50 = self.latency_ms_p50

        latency_ms_p95 = self.latency_ms_p95

        latency_ms_p99 = self.latency_ms_p99

        samples = self.samples

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "batch_size": batch_size,
                "streams": streams,
                "requests": requests,
                "fps": fps,
                "latency_ms_p50": latency_ms_p50,
                "latency_ms_p95": latency_ms_p95,
                "latency_ms_p99": latency_ms_p99,
                "samples": samples,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        batch_size = d.pop("batch_size")

        streams = d.pop("streams")

        requests = d.pop("requests")

        fps = d.pop("fps")

        latency_ms_p50 = d.pop("latency_ms_p50")

        latency_ms_p95 = d.pop("latency_ms_p95")

        latency_ms_p99 = d.pop("latency_ms_p99")

        samples = d.pop("samples")

        point = cls(
            batch_size=batch_size,
            streams=streams,
            requests=requests,
            fps=fps,
            latency_ms_p50=latency_ms_p50,
            latency_ms_p95=latency_ms_p95,
            latency_ms_p99=latency_ms_p99,
            samples=samples,
        )

        return point
