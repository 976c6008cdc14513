"""Fail a comparison's row when its worker has gone offline, so that the comparison does not wait for ever."""

import time

from traindock_core.entities import Failure
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.matching import can_run
from traindock_core.store.backend import Backend
from traindock_core.wording import plain_number

_GRACE_LEASES = 4  # time enough for a worker to be restarted


class OfflineWorkerWatch:
    """This watch tracks how long the queued rows of comparisons have been without their worker."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._absent_since: dict[str, float] = {}

    def fail_stranded_rows(self) -> None:
        """Fail the queued rows whose worker has been offline for several lease periods."""
        backend, now = self._backend, time.monotonic()
        # The times are cleared first, so that an outage of Redis, which hides every worker, starts the count again.
        earlier, self._absent_since = self._absent_since, {}
        workers = backend.fleet.workers()
        for lane, _ in backend.queue.lanes():
            if lane.is_of_comparisons and not any(can_run(worker, lane) for worker in workers):
                since = self._absent_since[lane.name] = earlier.get(lane.name, now)
                if now - since > (limit := _GRACE_LEASES * backend.settings.lease_seconds):
                    name = lane.requirements["device"].removeprefix("worker:")
                    message = f"The worker {name} was offline for {plain_number(limit)} seconds."
                    error = Failure("worker_offline", message)
                    for id in [one for page in backend.queue.pages(lane) for one in page]:
                        lifecycle.fail_waiting(backend, id, error)
