"""Measure the time and memory of a job's phases, and report its progress."""

import time
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from traindock_core.entities.metrics import PhaseMetrics, Spread
from traindock_core.entities.progress import Progress
from traindock_core.process.messages import Send, TrainedImages

if TYPE_CHECKING:  # comparisons in other frameworks use a monitor, and must not load torch
    from ..models.state import CheckpointState

B = TypeVar("B", bound=Sized)
REPORT_SECONDS = 0.25
SUBPHASES = ("checkpointing", "capturing")  # their time is also in that of the phase around them


@dataclass
class _Phase:
    seconds: float = 0.0
    peak_memory: int = 0
    images: int = 0
    batch_ms: "array[float]" = field(default_factory=lambda: array("f"))


class MemoryGauge(Protocol):
    """Anything that measures peak memory, such as a device or a comparison's engine."""

    def take_peak_memory(self) -> int:
        """Return the most bytes in use since the last call."""


class Monitor:
    """Times a job's phases and sends its progress to the worker, which takes a long silence for a hang."""

    def __init__(self, device: MemoryGauge, send: Send) -> None:
        self.send = send
        self.last_peak_memory = 0
        self._device = device
        self._phases: defaultdict[str, _Phase] = defaultdict(_Phase)
        self._current = _Phase()
        self._progress = Progress()
        self._reported_at = 0.0
        self._entered_at: float | None = None
        self._announced: set[str] = set()
        self._unreported_images = 0

    @contextmanager
    def phase(self, name: str, *, images: int | None = None) -> Iterator[None]:
        """Announce a phase and measure its time and memory. If it is entered again, its figures add up."""
        first = name not in self._announced
        self._announced.add(name)
        self._current = phase = self._phases[name]
        self.report(phase=name, phase_done=0 if images else None, phase_total=images, now=first)
        self._entered_at = started = time.perf_counter()
        yield
        phase.seconds += time.perf_counter() - started
        self._entered_at = None
        self.last_peak_memory = self._device.take_peak_memory()
        phase.peak_memory = max(phase.peak_memory, self.last_peak_memory)

    @contextmanager
    def subphase(self, name: str) -> Iterator[None]:
        """Time a short task within another phase under its own name, without announcing it."""
        started = time.perf_counter()
        yield
        seconds = time.perf_counter() - started
        self._phases[name].seconds += seconds
        self._phases[name].batch_ms.append(1000 * seconds)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Count phases from nothing within the context, and go back to the earlier figures after it."""
        earlier, self._phases = self._phases, defaultdict(_Phase)
        self._progress, self._announced = Progress(), set()
        try:
            yield
        finally:
            self._phases = earlier

    def add_seconds(self, name: str, seconds: float) -> None:
        """Add time to a phase, such as time that passed before the monitor existed."""
        self._phases[name].seconds += seconds

    def save(self, state: "CheckpointState") -> None:
        """Put every phase's figures in a checkpoint, including the time so far of the running phase."""
        running = time.perf_counter() - self._entered_at if self._entered_at else 0
        state.values["phases"] = {
            name: [phase.seconds + running * (phase is self._current), phase.peak_memory, phase.images]
            for name, phase in self._phases.items()
        }
        state.put_arrays("batch_ms", {name: np.array(one.batch_ms) for name, one in self._phases.items()})

    def restore(self, state: "CheckpointState") -> None:
        """Add what earlier attempts spent, up to their checkpoint."""
        for name, (seconds, peak_memory, images) in state.values["phases"].items():
            phase = self._phases[name]
            phase.seconds += seconds
            phase.peak_memory = max(phase.peak_memory, peak_memory)
            phase.images += images
            phase.batch_ms.frombytes(state.tensors["batch_ms"][name].numpy().tobytes())

    def timed(self, batches: Iterable[B]) -> Iterator[B]:
        """Yield the batches, and count each one's time and images to the current phase.

        The caller must read its result back from the device before it takes the next batch.
        """
        started = time.perf_counter()
        for batch in batches:
            yield batch
            finished = time.perf_counter()
            self.count_batch(len(batch), (finished - started) * 1000)
            started = finished
            if self._progress.phase_done is not None:
                self.report(phase_done=self._progress.phase_done + len(batch))
            else:
                self.report()  # silence is taken for a hang

    def count_batch(self, images: int, milliseconds: float | None) -> None:
        """Count one batch to the current phase. Pass None as its time to leave it out of the timings."""
        self._current.images += images
        self._unreported_images += images if self._progress.phase == "training" else 0
        if milliseconds is not None:
            self._current.batch_ms.append(milliseconds)

    def report(self, *, now: bool = False, **changes: Any) -> None:
        """Update the progress, and send it if `now` is set or `REPORT_SECONDS` have passed since the last report."""
        self._progress = replace(self._progress, **changes)
        if now or time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._reported_at = time.monotonic()
            self.send(self._progress)
            if self._unreported_images:
                self.send(TrainedImages(self._unreported_images))
                self._unreported_images = 0

    def spent(self, name: str) -> tuple[float, int]:
        """Return a phase's seconds and images so far."""
        phase = self._phases.get(name, _Phase())
        return phase.seconds, phase.images

    def total_seconds(self) -> float:
        """Return the time of all phases so far."""
        return sum(phase.seconds for name, phase in self._phases.items() if name not in SUBPHASES)

    def phases(self) -> list[PhaseMetrics]:
        """Return the figures of every phase so far."""
        return [
            PhaseMetrics(
                name=name,
                seconds=round(phase.seconds, 3),
                peak_memory_bytes=phase.peak_memory,
                images=phase.images,
                batch_ms=spread_of(phase.batch_ms),
            )
            for name, phase in self._phases.items()
        ]


def spread_of(milliseconds: Sequence[float]) -> Spread | None:
    """Return the median, the 95th percentile and the sum of some times, or None if there are none."""
    if not len(milliseconds):
        return None
    p50, p95 = np.percentile(milliseconds, [50, 95])
    return Spread(round(float(p50), 3), round(float(p95), 3), round(float(np.sum(milliseconds)), 3))
