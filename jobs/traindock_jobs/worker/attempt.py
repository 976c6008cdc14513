"""Run one attempt at one job: start it, watch its child process, and record how it ended."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from traindock_core.effects import effects_of
from traindock_core.entities import Checkpoint, Failure, Job
from traindock_core.entities.hardware import Worker
from traindock_core.entities.jobs import DeviceWait
from traindock_core.entities.progress import Progress
from traindock_core.errors import DISK_FULL, OUT_OF_MEMORY, WORKER_LOST, NotFound, Unavailable
from traindock_core.host.disk_space import require_room
from traindock_core.process import logs
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import (
    ENDINGS,
    Died,
    Ending,
    Failed,
    Finished,
    JobWarning,
    Printed,
    StoppedEarly,
)
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.device_waits import WaitWatcher, record_wait
from traindock_core.scheduling.news import News
from traindock_core.scheduling.orders import order_for
from traindock_core.store.backend import OUTAGE, Backend

from .fallbacks import parse_cpu_fallback
from .relay import Relay

log = logging.getLogger(__name__)
T = TypeVar("T")

_WORKER_STOPPED = Failure("worker_stopped", "The worker was asked to stop.")
# What a checkpoint may take when the worker is stopping, so that it is gone within 20 seconds.
SECONDS_TO_STOP = 12
_SECONDS_FOR_THE_CAUSE = 4
_STALLED = "The job made no progress for {seconds} seconds, in the phase {phase}."
_PHASES_WITH_STATE = ("training", "validating", "labelling")


class _GaveUp(Exception):
    """The worker was asked to stop during an outage. The lease will run out, and the keeper will requeue the job."""


class AttemptRunner:
    """Runs one attempt at a job. Its random token in the job's record shows that the job is still its own."""

    def __init__(
        self, backend: Backend, worker: Worker, job_id: str, child: ChildSupervisor[Outcome], stopping: threading.Event
    ) -> None:
        self._backend = backend
        self._worker = worker
        self._job_id = job_id
        self._child = child
        self._stopping = stopping
        self._token = secrets.token_hex(12)
        self._confirmed_at: float | None = None  # when the token was last seen to hold
        self._superseded = self._pausing = False
        self._checkpoint_keys: set[str] = set()
        self._fallbacks: set[str] = set()

    def run(self) -> None:
        """Start the job if it is still offered to this worker, supervise it, and record its ending."""
        context = logs.job_id.set(self._job_id)
        try:
            self._run()
        except (NotFound, _GaveUp):
            log.info("Dropped the job.")
        finally:
            logs.job_id.reset(context)

    def renew(self) -> None:
        """Renew the job's lease, and notice a cancel or a pause. Another thread calls this about once a second."""
        if self._confirmed_at is None:
            return
        asked_at = time.monotonic()
        job = self._backend.records.find(Job, self._job_id)
        if job and job.token == self._token:
            self._confirmed_at = asked_at
            self._hold(job)
        elif not job or job.status != "queued" or any(one.token == self._token for one in job.attempts):
            self._superseded = True

    def _run(self) -> None:
        if self._retrying(lambda: self._backend.fleet.holders([self._job_id])) != [self._worker.name]:
            return  # an offer that ran out before we saw it
        job = self._retrying(self._start)
        if job.token == self._token:
            log.info("Started attempt %d.", len(job.attempts))
            self._checkpoint_keys = {one.file.key for one in job.checkpoints}
            ending = self._preloaded(job, self._supervise(job))
            self._defer_to_cause(ending)
            job = self._retrying(lambda: self._record(ending))
            if job.status == "succeeded" and job.attempts[-1].token == self._token:
                self._prune(job)
            log.info("Left the job %s.", job.status)

    def _hold(self, job: Job) -> None:
        self._pausing = job.pausing
        self._backend.fleet.renew(self._job_id, self._worker.name)

    def _defer_to_cause(self, ending: Ending[Outcome]) -> None:
        """If another of the job's workers has left, give it time to record why. The first ending is the one kept."""
        if isinstance(ending, Failed) and ending.failure.code == WORKER_LOST:
            self._await_superseded(_SECONDS_FOR_THE_CAUSE)

    def _await_superseded(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._superseded and time.monotonic() < deadline:
            time.sleep(0.05)

    def _start(self) -> Job:
        # Renewal begins first: Redis may take the start, and the bucket then keep us waiting past the lease.
        self._confirmed_at = time.monotonic()
        peers = self._backend.fleet.peers(self._job_id)
        job = lifecycle.start(self._backend, self._job_id, self._worker, self._token, peers)
        self._superseded = False
        return job

    def _supervise(self, job: Job) -> Ending[Outcome]:
        try:
            order = self._retrying(lambda: order_for(self._backend, job, self._worker))
        except NotFound as error:
            return Failed(Failure("input_deleted", error.message))
        relay = self._relay(len(job.attempts))
        if not order.rank:
            relay.begin(self._retrying(lambda: self._progress_to_keep(job)))
        # Records are written beside the watch, which a bucket that is down must not hold up.
        with ThreadPoolExecutor(1) as recorder:
            try:
                return self._watch(order, relay, recorder)
            finally:
                self._child.kill()
                relay.forward(None)

    def _watch(self, order: JobOrder, relay: Relay, recorder: ThreadPoolExecutor) -> Ending[Outcome]:
        """Return the child's ending, or `StoppedEarly` if the attempt is cut short here."""
        resumable, asked_to_stop, kill_at = order.job.spec.resumable, False, None
        waits = WaitWatcher(order.job, self._worker.name)
        for message in self._child.watch(order, self._backend.settings.stall_seconds, _STALLED):
            if isinstance(message, ENDINGS):
                return message
            if isinstance(message, Progress) and (wait := waits.notice(message.phase)):
                recorder.submit(self._record_news, wait)
            if self._superseded:
                break
            if isinstance(message, News):
                recorder.submit(self._record_news, message)
            relay.forward(message)
            operation = parse_cpu_fallback(message.line) if isinstance(message, Printed) else None
            if operation and operation not in self._fallbacks:
                self._fallbacks.add(operation)
                recorder.submit(self._record_news, operation)
                words = f"{self._worker.device.id} leaves {operation} to the CPU, which is slower."
                relay.forward(JobWarning("cpu_fallback", words))
            now = time.monotonic()
            if self._stopping.is_set():
                kill_at = kill_at or now + SECONDS_TO_STOP
            if (kill_at or self._pausing) and not asked_to_stop:
                asked_to_stop = True
                self._child.ask_to_stop()
            has_state = resumable and relay.phase in _PHASES_WITH_STATE
            if (asked_to_stop and not has_state and not (message and resumable)) or (kill_at and now > kill_at):
                break
        return StoppedEarly()

    def _relay(self, attempt: int) -> Relay:
        return Relay(self._backend.journal, self._job_id, attempt, self._worker.device.id, self._may_report)

    def _may_report(self) -> bool:
        """Return whether reports may be written. After a freeze or a lost connection, the token is checked first."""
        fresh = time.monotonic() - (self._confirmed_at or 0) < self._backend.settings.lease_seconds / 2
        return fresh and not self._superseded

    def _progress_to_keep(self, job: Job) -> Progress:
        """Return what the last attempt reported, unless this one has no checkpoint and so begins again."""
        return self._backend.journal.progress([job.id])[0] if job.checkpoints else Progress()

    def _preloaded(self, job: Job, ending: Ending[Outcome]) -> Ending[Outcome]:
        """Have the API load a model that is about to go live. The job fails if it cannot."""
        backend = self._backend
        model = effects_of(backend.records, job).goes_live(ending.value) if isinstance(ending, Finished) else None
        if model and (cause := self._retrying(lambda: backend.preloads.ask(model, backend.settings.predict_seconds))):
            return Failed(Failure("model_failed", f"The endpoint stays as it is. {cause}"))
        return ending

    def _record_news(self, news: News | DeviceWait) -> None:
        """Put a report in the job's record."""
        record: Any = record_wait if isinstance(news, DeviceWait) else lifecycle.record
        try:
            job = self._retrying(partial(record, self._backend, self._job_id, self._token, news))
            if isinstance(news, Checkpoint) and job.token == self._token:
                self._checkpoint_keys.add(news.file.key)
                self._prune(job)
        except (NotFound, _GaveUp):
            pass
        except Exception:
            log.exception("Could not record %r of %s.", news, self._job_id)

    def _prune(self, job: Job) -> None:
        """Delete the checkpoints that the job's record no longer names.

        Call it only after the bucket has that record. Garbage collection deletes what this misses.
        """
        with suppress(*OUTAGE):
            for key in self._checkpoint_keys - {one.file.key for one in job.checkpoints}:
                self._backend.storage.delete(key)
                self._checkpoint_keys.remove(key)

    def _record(self, ending: Ending[Outcome]) -> Job:
        """Mark the job as succeeded or failed, or queue it again, according to how the attempt ended."""
        attempt = (self._backend, self._job_id, self._token)
        if isinstance(ending, Finished):
            return lifecycle.succeed(*attempt, ending.value)
        if isinstance(ending, StoppedEarly):
            return lifecycle.requeue(*attempt, _WORKER_STOPPED if self._stopping.is_set() else None, counted=False)
        failure = ending.failure
        if failure.code == OUT_OF_MEMORY:
            return lifecycle.requeue_smaller(*attempt, failure)
        if failure.code == DISK_FULL:
            # The job's own files are gone by now. If the disk is still full, something else filled it, and the job
            # waits for room. If not, either the job is too large, or another program filled the disk for a moment.
            return lifecycle.requeue(*attempt, failure, counted=self._has_room())
        if failure.code == WORKER_LOST:
            return lifecycle.requeue(*attempt, failure, counted=True)
        if isinstance(ending, Failed):
            return lifecycle.fail(*attempt, failure)
        return lifecycle.requeue(*attempt, failure, counted=isinstance(ending, Died))

    def _has_room(self) -> bool:
        settings = self._backend.settings
        with suppress(Unavailable):
            require_room(settings.data_dir, settings.min_free_mb)
            self._backend.require_room()
            return True
        return False

    def _retrying(self, call: Callable[[], T]) -> T:
        """Repeat a call until an outage ends. Raise `_GaveUp` if the worker is asked to stop first."""
        complained = False
        while True:
            try:
                return call()
            except OUTAGE as error:
                if not complained:
                    log.warning("Waiting, with %s in hand: %s", self._job_id, error)
                complained = True
                if self._stopping.wait(0.5):
                    raise _GaveUp from error
