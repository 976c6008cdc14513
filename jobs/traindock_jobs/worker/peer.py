"""Take part in an attempt that another worker leads, when a job trains on several devices.

A peer can change the job in only two ways: it can record a wait for its device, and end the attempt with a cause.
It finds the port of the leader's child in the job's record. Each attempt makes a new process group.
"""

import logging
import time
from dataclasses import replace

from traindock_core.entities import Failure, Job
from traindock_core.entities.progress import Progress
from traindock_core.process.messages import Died, Failed, Finished, JobWarning, Outage, Printed, Report

from .attempt import SECONDS_TO_STOP, AttemptRunner
from .relay import Relay

log = logging.getLogger(__name__)


class PeerRunner(AttemptRunner):
    """A peer shares the leader's token. So it can end the attempt, with its own cause, but never finishes the job."""

    def _run(self) -> None:
        if not (job := self._await_gathering()):
            return
        log.info("Joined attempt %d, which %s leads.", len(job.attempts), job.attempts[-1].worker)
        ending = self._supervise(job)
        if isinstance(ending, Finished):
            # The keeper takes a peer for lost if it leaves before the leader has recorded that the team disbanded.
            while not (self._superseded or self._stopping.is_set()):
                self._await_superseded(0.2)
            self._await_superseded(SECONDS_TO_STOP)
            return
        self._defer_to_cause(ending)
        if isinstance(ending, Failed | Outage | Died):
            cause = ending.failure
            ending = replace(ending, failure=Failure(cause.code, f"On {self._worker.name}: {cause.message}"))
        if not self._superseded:
            log.info("Left the job %s.", self._retrying(lambda: self._record(ending)).status)

    def _await_gathering(self) -> Job | None:
        """Return the job once its leader says where to meet, or None if this worker is no longer wanted."""
        backend, name = self._backend, self._worker.name
        while not self._superseded:
            job = self._retrying(lambda: backend.records.get(Job, self._job_id))
            if job.token and name in job.attempts[-1].needed_peers:
                self._token, self._confirmed_at = job.token, time.monotonic()
                if job.attempts[-1].rendezvous:
                    return job
            elif job.status != "queued" or self._retrying(lambda: backend.fleet.slots([name])) != [job.id]:
                break
            time.sleep(0.05)
        return None

    def _hold(self, job: Job) -> None:
        if self._worker.name in job.attempts[-1].needed_peers:
            self._backend.fleet.renew_slot(self._job_id, self._worker.name)
        else:
            self._superseded = True

    def _relay(self, attempt: int) -> Relay:
        relay = _PeerRelay(self._backend.journal, self._job_id, attempt, self._worker.device.id, self._may_report)
        relay.worker = self._worker.name
        return relay


class _PeerRelay(Relay):
    """Passes on only a peer's output and warnings, under its name. All other reports come from the leader."""

    worker: str

    def _accept(self, message: Report) -> None:
        match message:
            case Progress(phase=phase):
                self.phase = phase
            case Printed(line):
                super()._accept(Printed(f"{self.worker}: {line}"))
            case JobWarning(code, words):
                super()._accept(JobWarning(code, f"On {self.worker}: {words}"))
