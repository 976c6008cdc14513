"""Measure throughput and latency over a grid of batch sizes and streams, as OpenVINO's benchmark_app does."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import openvino as ov

from traindock_core.entities import Point
from traindock_core.preprocessing import Preprocessing

from ..exports.openvino import CORE, compile_config, with_input_shape

_FEWEST_ROUNDS = 5
# A gain smaller than this is within the noise of one measurement.
NOISE = 0.03


@dataclass(frozen=True)
class ProfileTarget:
    """An OpenVINO model and the device to measure it on."""

    model: Any
    precision: str
    preprocessing: Preprocessing
    device: str
    threads: int

    def shape(self, batch_size: int) -> tuple[int, ...]:
        """Return the input's shape for a batch size, in the model's own layout."""
        channels, sides = len(self.preprocessing.mean), self.preprocessing.shape
        return (batch_size, *sides, channels) if self.preprocessing.layout == "nhwc" else (batch_size, channels, *sides)

    def settings(self, streams: int) -> dict[str, Any]:
        """Return OpenVINO's compile settings for this number of streams."""
        settings = compile_config(self.precision, self.device, self.threads)
        if self.device.startswith("NPU"):  # which has no streams, but takes several requests at once
            settings["PERFORMANCE_HINT"] = "THROUGHPUT" if streams > 1 else "LATENCY"
        else:
            settings["NUM_STREAMS"] = str(streams)
        return settings

    def compiled(self, batch_size: int, streams: int, **more: Any) -> Any:
        """Compile the model for a batch size and a number of streams. `more` adds settings."""
        return CORE.compile_model(
            with_input_shape(self.model, self.shape(batch_size)), self.device, self.settings(streams) | more
        )

    def usual_streams(self) -> list[int]:
        """Return the stream counts to try by default: the most (a CPU's threads, else 4) and powers of two below."""
        most = self.threads if self.device == "CPU" else 4
        return sorted({most, *(2**power for power in range(most.bit_length()))})

    def noise(self, batch_size: int) -> Any:
        """Return a batch of random inputs, the same at every call."""
        return ov.Tensor(np.random.default_rng(0).standard_normal(self.shape(batch_size), np.float32))


def measure_grid(
    target: ProfileTarget, batch_sizes: Iterable[int], streams: Sequence[int], seconds: float, done: Callable[[], None]
) -> tuple[list[Point], list[str]]:
    """Measure the grid, calling `done` after each point. Return the points, and why any others were skipped."""
    points, skipped = [], []
    for batch_size in batch_sizes:
        for count in streams:
            try:
                points.append(measure(target, batch_size, count, seconds))
            except (RuntimeError, MemoryError) as error:
                cause = " ".join(str(error).split())[-200:] or "memory ran out"
                skipped.append(f"A batch of {batch_size} with {count} streams does not run: {cause}")
            done()
    return points, skipped


def measure(target: ProfileTarget, batch_size: int, streams: int, seconds: float) -> Point:
    """Measure the throughput and latency of one batch size and stream count, for at least `seconds`."""
    compiled = target.compiled(batch_size, streams)
    requests = ov.AsyncInferQueue(compiled)
    for request in requests:
        request.set_input_tensor(target.noise(batch_size))
    for _ in requests:  # the warm-up
        requests.start_async()
    requests.wait_all()
    latencies: list[float] = []
    requests.set_callback(lambda request, _: latencies.append(request.latency))
    started, sent = time.perf_counter(), 0
    # In whole rounds, so that no stream idles at the end.
    while time.perf_counter() - started < seconds or sent < _FEWEST_ROUNDS * len(requests) or sent % len(requests):
        requests.start_async()
        sent += 1
    requests.wait_all()
    fps = sent * batch_size / (time.perf_counter() - started)
    p50, p95, p99 = (round(float(one), 3) for one in np.percentile(latencies, [50, 95, 99]))
    return Point(
        batch_size=batch_size,
        streams=streams,
        requests=len(requests),
        fps=round(fps, 2),
        latency_ms_p50=p50,
        latency_ms_p95=p95,
        latency_ms_p99=p99,
        samples=sent,
    )


def best_point(points: Iterable[Point], max_latency_ms: float | None) -> Point | None:
    """Return the point with the highest throughput whose p95 latency is within the bound, or None.

    Among points whose throughput matches it within noise, the lowest latency wins.
    """
    allowed = [point for point in points if max_latency_ms is None or point.latency_ms_p95 <= max_latency_ms]
    highest = max((point.fps for point in allowed), default=0)
    return min((point for point in allowed if point.fps >= (1 - NOISE) * highest), key=latency, default=None)


def latency(point: Point) -> float:
    """Return the latency by which points are ranked: the 95th percentile, in milliseconds."""
    return point.latency_ms_p95
