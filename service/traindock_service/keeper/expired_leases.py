"""Queue jobs again when their workers stop renewing their leases."""

import logging
import time

from traindock_core.entities import Failure, Job
from traindock_core.scheduling import lifecycle
from traindock_core.store.backend import Backend

log = logging.getLogger(__name__)


class ExpiredLeaseReaper:
    """The reaper finds running jobs whose workers have been lost."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._watching_since = self._last_look = time.monotonic()
        self._era: bytes | None = None
        self._unleased: set[tuple[str, str | None]] = set()

    def reap(self) -> None:
        """Queue again each running job that had no lease at both this check and the previous one."""
        backend = self._backend
        lease = backend.settings.lease_seconds
        running = list(backend.records.scan(Job, "running"))
        holders = backend.fleet.holders([job.id for job in running])
        era, now = backend.fleet.era(), time.monotonic()
        # After any gap in our view of Redis, the workers had one too. They get a whole lease to come back.
        if era != self._era or now - self._last_look > max(2.0, lease / 3):
            self._era, self._watching_since = era, now
        self._last_look = now
        suspects = self._unleased
        self._unleased = {(job.id, job.token) for job, holder in zip(running, holders, strict=True) if not holder}
        if now - self._watching_since < lease:
            return
        for job in running:
            # Two checks in a row must agree, as a live worker takes a lapsed lease back within a second.
            if (job.id, job.token) in self._unleased & suspects:
                cause = Failure("worker_lost", f"The worker {job.attempts[-1].worker} stopped answering.")
                status = lifecycle.requeue(backend, job.id, job.attempts[-1].token, cause, counted=True).status
                log.warning("The job lost its worker, and is now %s.", status, extra={"fields": {"job_id": job.id}})
                self._last_look = time.monotonic()
