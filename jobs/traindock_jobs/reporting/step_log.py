"""Log every training step's times and loss to `steps.csv`, and summarize them."""

import csv
import math
import time
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol, TextIO

import numpy as np
import torch

from traindock_core.entities.metrics import PARTS, StepTimes
from traindock_core.errors import TraindockError
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import CurveSoFar

from ..devices import Device
from ..devices.interface import Marks
from ..models.state import CheckpointState
from .curve import Curve
from .monitor import REPORT_SECONDS, Monitor, spread_of

TIMES = ("step_ms", *PARTS)
# A part that a step did not have is left empty. New columns go last, for programs that read them by position.
COLUMNS = (
    "step",
    "epoch",
    "warm_up",
    "images",
    "learning_rate",
    "loss",
    "mean_loss",
    *TIMES[:-1],
    "images_per_second",
    "graph_ms",
)

# The first steps in each process choose kernels and allocate memory.
WARM_UP_STEPS = 2
_CURVE_SECONDS = 1.0
_MOST_STEPS_AHEAD = 2  # of the device


@dataclass(frozen=True)
class _Unread:
    """A step whose loss and times have not yet been read back from the device."""

    epoch: int
    images: int
    learning_rate: float
    loss: torch.Tensor
    marks: Marks


class RunLength(Protocol):
    """The expected length of a run. With a time budget, it changes from step to step."""

    total_steps: int

    @property
    def total_epochs(self) -> int: ...


class StepLog:
    """Records each training step, and reports progress.

    Steps are read back from the device a few at a time, so that it never waits for the host between them.
    """

    def __init__(self, file: TextIO, plan: Plan, schedule: RunLength, device: Device, monitor: Monitor) -> None:
        self.warm_up_ms: list[float] = []
        self.curve = Curve()
        self._drawn_at = 0.0
        self._file = file
        self._plan = plan
        self._schedule = schedule
        self._clock = device.clock
        self._monitor = monitor
        self._unread: list[_Unread] = []
        self._read_at = time.monotonic()
        self._step = self._steps_here = 0
        self._steady = {name: array("f") for name in ("images", *TIMES)}
        self._ms_here = 0.0
        # Rows are packed as they come, so a checkpoint's cost does not grow with the steps before it.
        self._packer, self._packed = zlib.compressobj(), bytearray()
        file.write(",".join(COLUMNS) + "\n")
        self.begin_epoch()

    def begin_epoch(self) -> None:
        """Start a new epoch's mean loss and times."""
        self._epoch_start = len(self._steady["images"])
        self._loss_sum = 0.0
        self._images = 0

    def add(self, epoch: int, images: int, learning_rate: float, loss: torch.Tensor, marks: Marks) -> None:
        """Queue a step, and read the queued steps back if a progress report is due."""
        self._unread.append(_Unread(epoch, images, learning_rate, loss, marks))
        if len(self._unread) > _MOST_STEPS_AHEAD:
            # This waits for an earlier step while later ones keep the device busy. A stop is then never far behind.
            earlier = self._unread[-1 - _MOST_STEPS_AHEAD].marks
            self._clock.milliseconds(earlier[0][1], earlier[-1][1])
        if time.monotonic() - self._read_at >= REPORT_SECONDS:
            self.flush()

    def flush(self) -> None:
        """Read the queued steps from the device, and log them. Raise if a loss is not finite."""
        for step in self._unread:
            self._record(step)
        self._unread.clear()
        self._read_at = time.monotonic()
        if self._read_at - self._drawn_at >= _CURVE_SECONDS:
            self._drawn_at = self._read_at
            self._monitor.send(CurveSoFar(self.curve.points()))

    @property
    def mean_loss(self) -> float:
        """The mean loss per image, over the steps of this epoch that have been read back."""
        return self._loss_sum / self._images

    def times(self, *, this_epoch: bool) -> StepTimes:
        """Summarize the step times of this epoch or of the whole run, leaving out the warm-up steps."""
        start = self._epoch_start if this_epoch else 0
        columns = {name: values[start:] for name, values in self._steady.items()}
        images = columns.pop("images")
        rate = round(float(1000 * np.sum(images) / np.sum(columns["step_ms"])), 2) if images else None
        spreads = {name: spread_of([ms for ms in values if not math.isnan(ms)]) for name, values in columns.items()}
        return StepTimes(steps=len(images), images_per_second=rate, **spreads)

    def save(self, state: CheckpointState) -> None:
        """Put the rows so far, compressed, and this epoch's totals in a checkpoint."""
        packed = self._packed + self._packer.copy().flush()
        state.tensors["steps"] = {"csv.zlib": torch.frombuffer(packed, dtype=torch.uint8)}
        state.values["epoch_so_far"] = [self._epoch_start, self._loss_sum, self._images]

    def restore(self, state: CheckpointState) -> None:
        """Write a checkpoint's rows to the file again, and continue its epoch's totals."""
        for row in csv.reader(zlib.decompress(state.tensors["steps"]["csv.zlib"].numpy().data).decode().splitlines()):
            self._step += 1
            self._append_row([*row, *[""] * (len(COLUMNS) - len(row))])  # an earlier release had fewer columns
        self._epoch_start, self._loss_sum, self._images = state.values["epoch_so_far"]

    def _record(self, step: _Unread) -> None:
        self._step += 1
        self._steps_here += 1
        loss = step.loss.item()
        if not math.isfinite(loss):
            raise divergence_error(self._plan, f"The loss became {loss} at step {self._step} (epoch {step.epoch})")
        self._loss_sum += loss * step.images
        self._images += step.images
        parts: dict[str, float] = {}
        for (_, start), (part, end) in pairwise(step.marks):
            if part:
                parts[part] = parts.get(part, 0) + self._clock.milliseconds(start, end)
        total = sum(parts.values())
        warm_up = self._steps_here <= WARM_UP_STEPS
        rate = round(1000 * step.images / total, 2)
        counts = map(str, (self._step, step.epoch, int(warm_up), step.images))
        losses = (f"{value:.6g}" for value in (step.learning_rate, loss, self.mean_loss))
        *times, graph = (f"{parts[part]:.3f}" if part in parts else "" for part in PARTS)
        self._append_row([*counts, *losses, f"{total:.3f}", *times, str(rate), graph])

        self._ms_here += 0 if warm_up else total
        mean_ms = total if warm_up else self._ms_here / (self._steps_here - WARM_UP_STEPS)
        self._monitor.count_batch(step.images, None if warm_up else total)
        self._monitor.report(
            epoch=step.epoch,
            step=self._step,
            total_steps=self._schedule.total_steps,
            total_epochs=self._schedule.total_epochs,
            loss=round(self.mean_loss, 5),
            images_per_second=rate,
            eta_seconds=round(mean_ms * (self._schedule.total_steps - self._step) / 1000, 1),
        )

    def _append_row(self, row: Sequence[str]) -> None:
        line = ",".join(row) + "\n"
        self._file.write(line)
        self._packed += self._packer.compress(line.encode())
        cells = dict(zip(COLUMNS, row, strict=True))
        self.curve.add(cells)
        if cells["warm_up"] == "1":
            self.warm_up_ms.append(float(cells["step_ms"]))
        else:
            for name, column in self._steady.items():
                column.append(float(cells[name] or "nan"))


def divergence_error(plan: Plan, symptom: str) -> TraindockError:
    """Return the error for a run that diverged, with advice on what to change."""
    wider = ", or precision fp32" if plan.precision != "fp32" else ""
    return TraindockError(
        "non_finite_loss",
        f"{symptom}: training diverged with {plan.optimizer} at a learning rate of {plan.learning_rate:g} "
        f"in {plan.precision}. Try a lower learning_rate{wider}.",
    )
