"""Phases, their time and memory, and progress reports."""

import time
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from traindock_core.progress import Progress

from ..devices import Device
from .metrics import PhaseMetrics, Spread

Emit = Callable[[str, object], None]
REPORT_SECONDS = 0.25


@dataclass
class _Phase:
    seconds: float = 0.0
    peak_memory: int = 0
    images: int = 0
    batch_ms: "array[float]" = field(default_factory=lambda: array("f"))


class Monitor:
    def __init__(self, device: Device, emit: Emit) -> None:
        self.emit = emit
        self.last_peak_memory = 0
        self._device = device
        self._phases: defaultdict[str, _Phase] = defaultdict(_Phase)
        self._current = _Phase()
        self._progress = Progress()
        self._reported_at = 0.0

    @contextmanager
    def phase(self, name: str, *, images: int | None = None) -> Iterator[None]:
        """A phase may be entered many times, and its figures add up."""
        first = name not in self._phases
        self._current = phase = self._phases[name]
        self.report(phase=name, phase_done=0 if images else None, phase_total=images, now=first)
        started = time.perf_counter()
        yield
        phase.seconds += time.perf_counter() - started
        self.last_peak_memory = self._device.take_peak_memory()
        phase.peak_memory = max(phase.peak_memory, self.last_peak_memory)

    def timed(self, batches: Iterable[torch.Tensor]) -> Iterator[torch.Tensor]:
        """Count each batch to the current phase. The caller must read its result back before the next."""
        started = time.perf_counter()
        for batch in batches:
            yield batch
            finished = time.perf_counter()
            self.count_batch(len(batch), (finished - started) * 1000)
            started = finished
            if self._progress.phase_done is not None:
                self.report(phase_done=self._progress.phase_done + len(batch))

    def count_batch(self, images: int, milliseconds: float | None) -> None:
        self._current.images += images
        if milliseconds is not None:
            self._current.batch_ms.append(milliseconds)

    def report(self, *, now: bool = False, **changes: Any) -> None:
        self._progress = replace(self._progress, **changes)
        if now or time.monotonic() - self._reported_at >= REPORT_SECONDS:
            self._reported_at = time.monotonic()
            self.emit("progress", self._progress)

    def phases(self) -> list[PhaseMetrics]:
        return [
            PhaseMetrics(
                name=name,
                seconds=round(phase.seconds, 3),
                peak_memory_bytes=phase.peak_memory,
                images=phase.images,
                batch_ms=Spread.of(phase.batch_ms),
            )
            for name, phase in self._phases.items()
        ]
