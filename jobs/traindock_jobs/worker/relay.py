"""Passing a child's reports on to the journal."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from redis import RedisError

from traindock_core.children import LOG, Message
from traindock_core.journal import Journal
from traindock_core.logs import redacted
from traindock_core.progress import Progress

_MOST_UNSENT = 10_000
_RETRY_SECONDS = 1.0
# Progress events thin out to this share of the time run so far, so a week's job keeps a few thousand.
_EVENT_SPACING = 1 / 500


class Relay:
    """While Redis is down, reports wait here and the job goes on."""

    def __init__(self, journal: Journal, job_id: str, device: str, allowed: Callable[[], bool]) -> None:
        self.phase: str | None = None
        self._device = device
        self._allowed = allowed
        self._journal = journal
        self._job_id = job_id
        self._unsent: deque[Callable[[], None]] = deque(maxlen=_MOST_UNSENT)
        self._progress: Progress | None = None
        self._curve: object = None
        self._phases: set[str | None] = set()
        self._started = self._last_event = self._retry_at = time.monotonic()

    def pass_on(self, message: Message | None) -> None:
        if message:
            self._accept(message)
        if time.monotonic() < self._retry_at or not self._allowed():
            return
        try:
            if self._progress:
                self._journal.set_progress(self._job_id, self._progress)
                self._progress = None
            if self._curve:
                self._journal.set_curve(self._job_id, self._curve)
                self._curve = None
            while self._unsent:
                self._unsent[0]()
                self._unsent.popleft()
        except RedisError:
            self._retry_at = time.monotonic() + _RETRY_SECONDS

    def _accept(self, message: Message) -> None:
        if message.type == LOG:
            self._unsent.append(partial(self._journal.log, self._job_id, redacted(message.data)))
        elif message.type == "progress":
            self._accept_progress(message.read(Progress))
        elif message.type == "curve":
            self._curve = message.data
        elif message.type == "resumed":
            self._unsent.append(partial(self._journal.drop, self._job_id, "epochs"))
            self._unsent.extend(partial(self._journal.set_epoch, self._job_id, one) for one in message.data["epochs"])
            self._event("resumed", {"step": message.data["step"]})
        elif message.type == "checkpoint":
            self._event("checkpoint", {"step": message.data["step"]})
        elif message.type == "trained_images":
            self._unsent.append(partial(self._journal.count_images, self._device, message.data))
        else:
            if message.type == "plan" and not message.data["first_step"]:
                self._unsent.append(partial(self._journal.drop, self._job_id, "epochs", "curve"))
            if message.type == "epoch":
                self._unsent.append(partial(self._journal.set_epoch, self._job_id, message.data))
            self._event(message.type, message.data)

    def _accept_progress(self, progress: Progress) -> None:
        self._progress, self.phase = progress, progress.phase
        now = time.monotonic()
        if progress.phase not in self._phases:
            self._phases.add(progress.phase)
            self._event("phase", {"phase": progress.phase})
        elif now - self._last_event >= max(1.0, _EVENT_SPACING * (now - self._started)):
            self._last_event = now
            self._event("progress", progress)

    def _event(self, type: str, data: object) -> None:
        self._unsent.append(partial(self._journal.append, self._job_id, type, data))
