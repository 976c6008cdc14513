"""Fail a comparison's row when its worker has gone offline, so that the comparison does not wait for ever."""

import time

from traindock_core.entities import Failure, Job
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.placement import can_run
from traindock_core.store.backend import Backend

_GRACE_LEASES = 4  # time enough for a worker to be restarted


class OfflineWorkerWatch:
    """This watch tracks how long each queued row of a comparison has been without its worker."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._absent_since: dict[str, float] = {}

    def fail_stranded_rows(self) -> None:
        """Fail the queued rows whose worker has been offline for several lease periods."""
        backend, now = self._backend, time.monotonic()
        # The times are cleared first, so that an outage of Redis, which hides every worker, starts the count again.
        earlier, self._absent_since = self._absent_since, {}
        workers = backend.fleet.workers()
        for job in backend.records.scan(Job, "queued:pinned"):
            if not any(can_run(worker, job.spec) for worker in workers):
                since = self._absent_since[job.id] = earlier.get(job.id, now)
                if now - since > (limit := _GRACE_LEASES * backend.settings.lease_seconds):
                    message = f"The worker {job.spec.device.removeprefix('worker:')} was offline for {limit:g} seconds."
                    lifecycle.fail_waiting(backend, job.id, Failure("worker_offline", message))
