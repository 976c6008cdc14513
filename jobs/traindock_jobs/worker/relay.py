"""Pass a child process's reports on to the journal."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from redis import RedisError

from traindock_core.entities import Checkpoint, TriedRecipe
from traindock_core.entities.metrics import CurvePoint, EpochMetrics
from traindock_core.entities.progress import Progress
from traindock_core.process.logs import redacted
from traindock_core.process.messages import (
    CandidateChanged,
    CurveSoFar,
    JobWarning,
    Planned,
    Printed,
    Report,
    Resumed,
    TrainedImages,
)
from traindock_core.store.journal import Journal

_MOST_UNSENT = 10_000
_RETRY_SECONDS = 1.0
# Progress events thin out to this share of the time run so far, so a week's job keeps a few thousand.
_EVENT_SPACING = 1 / 500


class Relay:
    """Writes one attempt's reports to the journal. While Redis is down, they wait here and the job goes on."""

    def __init__(self, journal: Journal, job_id: str, attempt: int, device: str, allowed: Callable[[], bool]) -> None:
        self.phase: str | None = None
        self._device = device
        self._has_plan = False
        self._allowed = allowed
        self._journal = journal
        self._job_id = job_id
        self._attempt = attempt
        self._unsent: deque[Callable[[Journal], None]] = deque(maxlen=_MOST_UNSENT)
        self._progress: Progress | None = None
        self._earlier = Progress()
        self._curve: list[CurvePoint] = []
        self._phases: set[str | None] = set()
        self._started = self._last_event = self._retry_at = time.monotonic()

    def begin(self, earlier: Progress) -> None:
        """Start with no phase, at the place that an earlier attempt reached. That is shown until a step is taken."""
        self._earlier, self._progress = earlier, Progress().going_on_from(earlier)
        self.forward(None)

    def forward(self, message: Report | None) -> None:
        """Queue the message, if there is one, and write all that is queued if Redis is up and reporting is allowed."""
        if message:
            self._accept(message)
        if time.monotonic() < self._retry_at or not self._allowed():
            return
        writes = list(self._unsent)
        if self._curve:
            writes.append(partial(Journal.set_curve, job_id=self._job_id, points=self._curve))
        if self._progress:
            writes.append(partial(Journal.set_progress, job_id=self._job_id, progress=self._progress))
        if not writes:
            return
        try:
            self._journal.write_as(self._job_id, self._attempt, writes)
        except RedisError:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        else:
            self._unsent.clear()
            self._progress, self._curve = None, []

    def _accept(self, message: Report) -> None:
        job_id, later = self._job_id, self._unsent.append
        match message:
            case Printed(line):
                later(partial(Journal.log, job_id=job_id, line=redacted(line)))
            case Progress():
                self._accept_progress(message)
            case CurveSoFar(points):
                self._curve = points
            case TrainedImages(count):
                later(partial(Journal.count_images, device=self._device, images=count))
            case Planned():
                if not (message.first_step or self._has_plan):  # a later plan only revises the first
                    later(lambda journal: journal.drop(job_id, "epochs", "curve"))
                self._has_plan = True
                self._event("plan", message)
            case Resumed(step, epochs):
                later(lambda journal: journal.drop(job_id, "epochs"))
                self._unsent.extend(partial(Journal.set_epoch, job_id=job_id, epoch=one) for one in epochs)
                self._event("resumed", {"step": step})
            case CandidateChanged(name=name, model=model, place=place, epochs=epochs):
                self._curve = []
                self._phases.clear()
                later(lambda journal: journal.drop(job_id, "epochs", "curve"))
                self._unsent.extend(partial(Journal.set_epoch, job_id=job_id, epoch=one) for one in epochs)
                self._event("candidate", {"name": name, "model": model, "place": place, "kept": place is None})
            case EpochMetrics():
                later(partial(Journal.set_epoch, job_id=job_id, epoch=message))
                self._event("epoch", message)
            case Checkpoint():
                self._event("checkpoint", {"step": message.step})
            case TriedRecipe():
                self._event("trial", message)
            case JobWarning():
                self._event("warning", message)

    def _accept_progress(self, progress: Progress) -> None:
        if progress.loss is not None:
            self._earlier = Progress()
        progress = progress.going_on_from(self._earlier)
        self._progress, self.phase = progress, progress.phase
        now = time.monotonic()
        if progress.phase not in self._phases:
            self._phases.add(progress.phase)
            self._event("phase", {"phase": progress.phase})
        elif now - self._last_event >= max(1.0, _EVENT_SPACING * (now - self._started)):
            self._last_event = now
            self._event("progress", progress)

    def _event(self, type: str, data: object) -> None:
        self._unsent.append(partial(Journal.append, job_id=self._job_id, type=type, data=data))
