"""Queue jobs again when their workers stop renewing their leases."""

import logging
import time
from collections.abc import Sequence

from traindock_core.entities import Failure, Job
from traindock_core.errors import WORKER_LOST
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
        """Queue again each running job that lacked a worker's lease at both this check and the previous one."""
        backend = self._backend
        lease = backend.settings.lease_seconds
        running = list(backend.records.scan(Job, "running"))
        silent = self._silent_workers(running)
        era, now = backend.fleet.era(), time.monotonic()
        # After any gap in our view of Redis, the workers had one too. They get a whole lease to come back.
        if era != self._era or now - self._last_look > max(2.0, lease / 3):
            self._era, self._watching_since = era, now
        self._last_look = now
        suspects = self._unleased
        self._unleased = {(job.id, job.token) for job in running if job.id in silent}
        if now - self._watching_since < lease:
            return
        for job in running:
            # Two checks in a row must agree, as a live worker takes a lapsed lease back within a second.
            if (job.id, job.token) in self._unleased & suspects:
                cause = Failure(WORKER_LOST, f"The worker {silent[job.id]} stopped answering.")
                status = lifecycle.requeue(backend, job.id, job.attempts[-1].token, cause, counted=True).status
                log.warning("The job lost its worker, and is now %s.", status, extra={"fields": {"job_id": job.id}})
                self._last_look = time.monotonic()

    def _silent_workers(self, running: Sequence[Job]) -> dict[str, str]:
        """Return, by job, the name of one of its workers whose lease has run out."""
        fleet = self._backend.fleet
        peers = [(job.id, name) for job in running for name in job.attempts[-1].needed_peers]
        slots, holders = fleet.slots([name for _, name in peers]), fleet.holders([job.id for job in running])
        silent = {id: name for (id, name), slot in zip(peers, slots, strict=True) if slot != id}
        return silent | {
            job.id: job.attempts[-1].worker for job, held in zip(running, holders, strict=True) if not held
        }
