"""Failing a comparison's row whose worker has gone, so that the others' table does not wait for ever."""

import time

from traindock_core.entities import Failure, Job
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.placement import can_run
from traindock_core.store.backend import Backend

_LEASES = 4  # time enough for a worker to be restarted


class OfflineWorkerWatch:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._absent_since: dict[str, float] = {}

    def fail_stranded_rows(self) -> None:
        backend, now = self._backend, time.monotonic()
        # Forgotten first, so that an outage of Redis, which hides every worker, starts the count again.
        earlier, self._absent_since = self._absent_since, {}
        workers = backend.fleet.workers()
        for job in backend.records.scan(Job, "queued:pinned"):
            if not any(can_run(worker, job.spec) for worker in workers):
                since = self._absent_since[job.id] = earlier.get(job.id, now)
                if now - since > (limit := _LEASES * backend.settings.lease_seconds):
                    message = f"The worker {job.spec.device.removeprefix('worker:')} was offline for {limit:g} seconds."
                    lifecycle.fail_waiting(backend, job.id, Failure("worker_offline", message))
