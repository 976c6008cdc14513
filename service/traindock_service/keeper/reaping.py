"""Queueing jobs again when their workers have gone silent."""

import logging
import time

from traindock_core import lifecycle
from traindock_core.backend import Backend
from traindock_core.connection import run_id
from traindock_core.entities import Failure, Job

log = logging.getLogger(__name__)


class Reaper:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._run: str | None = None
        self._watching_since = 0.0
        self._last_look = 0.0

    def reap(self) -> None:
        backend = self._backend
        lease = backend.settings.lease_seconds
        run = run_id(backend.redis)
        running = list(backend.records.scan(Job, "running"))
        holders = backend.fleet.holders([job.id for job in running])
        now = time.monotonic()
        # After any gap in our view of Redis, the workers had one too. They get a whole lease to come back.
        if run != self._run or now - self._last_look > max(2.0, lease / 3):
            self._run, self._watching_since = run, now
        self._last_look = now
        if now - self._watching_since < lease:
            return
        for job, holder in zip(running, holders, strict=True):
            if holder is None and job.token:
                cause = Failure("worker_lost", f"The worker {job.attempts[-1].worker} stopped answering.")
                status = lifecycle.requeue(backend, job.id, job.token, cause, counted=True).status
                log.warning("%s lost its worker, and is now %s.", job.id, status)
                self._last_look = time.monotonic()
