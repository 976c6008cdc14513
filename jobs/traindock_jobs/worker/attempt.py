"""One attempt at one job: start it, watch its child, and record how it ended."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from traindock_core import children, lifecycle, logs
from traindock_core.backend import OUTAGE, Backend
from traindock_core.children import Child, Message
from traindock_core.disk_space import require_room
from traindock_core.entities import Checkpoint, Dataset, Failure, Job, Model
from traindock_core.errors import DISK_FULL, OUT_OF_MEMORY, NotFound, Unavailable
from traindock_core.hardware import Worker
from traindock_core.orders import JobOrder, Outcome, Planned, Target

from ..fallbacks import fallback_in
from .relay import Relay

log = logging.getLogger(__name__)
T = TypeVar("T")

_WORKER_STOPPED = Failure("worker_stopped", "The worker was asked to stop.")
# What a checkpoint may take when the worker is stopping, so that it is gone within 20 seconds.
_SECONDS_TO_STOP = 12
_PHASES_WITH_STATE = ("training", "validating")
_SILENT_PHASES = ("fetching_weights",)  # the hub's client has timeouts of its own


class _GaveUp(Exception):
    """Asked to stop during an outage. The lease will run out, and the keeper will queue the job again."""


class AttemptRunner:
    def __init__(self, backend: Backend, worker: Worker, job_id: str, child: Child, stopping: threading.Event) -> None:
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
        backend = self._backend
        context = logs.job_id.set(self._job_id)
        try:
            if self._patiently(lambda: backend.fleet.holders([self._job_id])) != [self._worker.name]:
                return  # an offer that ran out before we saw it
            job = self._patiently(self._start)
            if job.token == self._token:
                log.info("Started attempt %d.", len(job.attempts))
                self._checkpoint_keys = {one.file.key for one in job.checkpoints}
                ending = self._supervise(job)
                job = self._patiently(lambda: self._record(ending))
                if job.status == "succeeded" and job.attempts[-1].token == self._token:
                    self._prune(job)
                log.info("Left the job %s.", job.status)
        except (NotFound, _GaveUp):
            log.info("Dropped the job.")
        finally:
            logs.job_id.reset(context)

    def renew(self) -> None:
        """Called from another thread, once a second. This is also how a cancel or a pause is noticed."""
        if self._confirmed_at is None:
            return
        asked_at = time.monotonic()
        job = self._backend.records.find(Job, self._job_id)
        if job and job.token == self._token:
            self._confirmed_at, self._pausing = asked_at, job.pausing
            self._backend.fleet.renew(self._job_id, self._worker.name)
        elif not job or job.status != "queued" or any(one.token == self._token for one in job.attempts):
            self._superseded = True

    def _start(self) -> Job:
        # Renewal begins first: Redis may take the start, and the bucket then keep us waiting past the lease.
        self._confirmed_at = time.monotonic()
        job = lifecycle.start(self._backend, self._job_id, self._worker, self._token)
        self._superseded = False
        return job

    def _supervise(self, job: Job) -> Message:
        try:
            order = self._patiently(lambda: self._order(job))
        except NotFound as error:
            return Message(children.FAILED, {"code": "input_deleted", "message": error.message})
        relay = Relay(self._backend.journal, job.id, self._worker.device.id, self._may_report)
        # Records are written beside the watch, which a bucket that is down must not hold up.
        with ThreadPoolExecutor(1) as recorder:
            try:
                self._child.send(order)
                return self._watch(relay, recorder.submit, resumable=job.kind == "train")
            finally:
                self._child.kill()
                relay.pass_on(None)

    def _watch(
        self, relay: Relay, record: Callable[[Callable[[Message], None], Message], Future[None]], *, resumable: bool
    ) -> Message:
        """The child's last message, or one in its place if we cut it short."""
        heard_at, asked_to_stop, kill_at = time.monotonic(), False, None
        while not self._superseded:
            message = self._child.receive(timeout=0.1)
            if message and message.type in children.ENDINGS:
                return message
            if message and message.type in ("plan", "checkpoint"):
                record(self._record_news, message)
            relay.pass_on(message)
            operation = fallback_in(message.data) if message and message.type == children.LOG else None
            if operation and operation not in self._fallbacks:
                self._fallbacks.add(operation)
                record(self._record_news, Message("fallback", operation))
                words = f"{self._worker.device.id} leaves {operation} to the CPU, which is slower."
                relay.pass_on(Message("warning", {"code": "cpu_fallback", "message": words}))
            now = time.monotonic()
            if (message and message.type != children.LOG) or relay.phase in _SILENT_PHASES:
                heard_at = now
            elif not message and now - heard_at > (limit := self._backend.settings.stall_seconds):
                words = f"The job made no progress for {limit:g} seconds, in the phase {relay.phase or 'before any'}."
                return Message(children.DIED, {"code": "stalled", "message": words})
            if self._stopping.is_set():
                kill_at = kill_at or now + _SECONDS_TO_STOP
            if (kill_at or self._pausing) and not asked_to_stop:
                asked_to_stop = True
                self._child.ask_to_stop()
            has_state = resumable and relay.phase in _PHASES_WITH_STATE
            if (asked_to_stop and not has_state and not (message and resumable)) or (kill_at and now > kill_at):
                break
        return Message(children.STOPPED, None)

    def _may_report(self) -> bool:
        """Not after a freeze or a cut, until the token has been seen to hold still."""
        fresh = time.monotonic() - (self._confirmed_at or 0) < self._backend.settings.lease_seconds / 2
        return fresh and not self._superseded

    def _order(self, job: Job) -> JobOrder:
        records = self._backend.records
        self._backend.journal.drop(job.id, "progress")
        return JobOrder(
            job=job,
            target=Target(self._worker.device.id, self._worker.runtimes[0]),
            speed=self._worker.speed,
            dataset=records.get(Dataset, job.spec.dataset) if job.spec.dataset else None,
            models={id: records.get(Model, id) for id in job.spec.inputs if id.startswith("model_")},
        )

    def _record_news(self, message: Message) -> None:
        attempt = (self._backend, self._job_id, self._token)
        try:
            if message.type == "plan":
                self._patiently(lambda: lifecycle.record_plan(*attempt, message.read(Planned)))
                return
            if message.type == "fallback":
                self._patiently(lambda: lifecycle.record_fallback(*attempt, message.data))
                return
            checkpoint = message.read(Checkpoint)
            job = self._patiently(lambda: lifecycle.record_checkpoint(*attempt, checkpoint))
            if job.token == self._token:
                self._checkpoint_keys.add(checkpoint.file.key)
                self._prune(job)
        except (NotFound, _GaveUp):
            pass
        except Exception:
            log.exception("Could not record a %s of %s.", message.type, self._job_id)

    def _prune(self, job: Job) -> None:
        """Only after the bucket has the record that no longer names them. The sweep takes what this misses."""
        with suppress(*OUTAGE):
            for key in self._checkpoint_keys - {one.file.key for one in job.checkpoints}:
                self._backend.storage.delete(key)
                self._checkpoint_keys.remove(key)

    def _record(self, ending: Message) -> Job:
        attempt = (self._backend, self._job_id, self._token)
        if ending.type == children.RESULT:
            return lifecycle.succeed(*attempt, ending.read(Outcome))
        if ending.type == children.STOPPED:
            return lifecycle.requeue(*attempt, _WORKER_STOPPED if self._stopping.is_set() else None, counted=False)
        failure = ending.read(Failure)
        if failure.code == OUT_OF_MEMORY:
            return lifecycle.requeue_smaller(*attempt, failure)
        if failure.code == DISK_FULL and not self._has_room():
            # The job's own files are gone by now, so something else has filled the disk. The job waits for room.
            return lifecycle.requeue(*attempt, failure, counted=False)
        if ending.type == children.FAILED:
            return lifecycle.fail(*attempt, failure)
        return lifecycle.requeue(*attempt, failure, counted=ending.type == children.DIED)

    def _has_room(self) -> bool:
        settings = self._backend.settings
        with suppress(Unavailable):
            require_room(settings.data_dir, settings.min_free_mb)
            self._backend.require_room()
            return True
        return False

    def _patiently(self, call: Callable[[], T]) -> T:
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
