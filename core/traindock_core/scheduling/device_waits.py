"""Keep the times in which an attempt waits for its device, as those are no use of the device."""

from dataclasses import replace

from ..entities import Job, now
from ..entities.jobs import DeviceWait
from ..store.backend import Backend

_WAITING = "waiting_for_device"
_BEFORE_WORK = (None, "gathering", _WAITING)


class WaitWatcher:
    """Finds a worker's waits in the phases that its child reports."""

    def __init__(self, job: Job, worker: str) -> None:
        self._worker = worker
        self._attempt_started_at = job.attempts[-1].started_at
        self._has_worked = False
        self._wait: DeviceWait | None = None

    def notice(self, phase: str | None) -> DeviceWait | None:
        """Return the wait that begins or ends with this report, if one does."""
        self._has_worked = self._has_worked or phase not in _BEFORE_WORK
        if phase == _WAITING and not self._wait:
            # A child that finds its device taken as it starts has not had it at all.
            self._wait = DeviceWait(self._worker, now() if self._has_worked else self._attempt_started_at)
            return self._wait
        if phase != _WAITING and self._wait:
            ended, self._wait = replace(self._wait, finished_at=now()), None
            return ended
        return None


def record_wait(backend: Backend, job_id: str, token: str, wait: DeviceWait) -> Job:
    """Store the start or the end of a wait in the attempt that has this token, even if that has just ended."""

    def change(job: Job) -> Job:
        attempts = list(job.attempts)
        for at, attempt in enumerate(attempts):
            if attempt.token == token:
                others = (one for one in attempt.waits if one not in (wait, replace(wait, finished_at=None)))
                attempts[at] = replace(attempt, waits=(*others, wait))
                return replace(job, attempts=tuple(attempts))
        return job

    return backend.records.update(Job, job_id, change)
