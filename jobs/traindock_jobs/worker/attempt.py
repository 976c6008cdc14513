"""One attempt at one job: start it, relay what its child reports, and record how it ended."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from traindock_core import children, lifecycle
from traindock_core.backend import OUTAGE, Backend
from traindock_core.children import Child, Message
from traindock_core.entities import Dataset, Failure, Job, Model
from traindock_core.errors import NotFound
from traindock_core.hardware import Worker
from traindock_core.orders import Planned, Trained, TrainOrder

from .relay import Relay

log = logging.getLogger(__name__)
T = TypeVar("T")

_STOPPED = Failure("worker_stopped", "The worker was asked to stop.")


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
        self._started = False
        self._superseded = threading.Event()

    def run(self) -> None:
        backend = self._backend
        try:
            if self._patiently(lambda: backend.fleet.holders([self._job_id])) != [self._worker.name]:
                return  # an offer that ran out before we saw it
            job = self._patiently(lambda: lifecycle.start(backend, self._job_id, self._worker, self._token))
            if job.token == self._token:
                self._started = True
                log.info("Started %s, attempt %d.", job.id, len(job.attempts))
                ending = self._supervise(job)
                job = self._patiently(lambda: self._record(ending))
                log.info("Left %s %s.", job.id, job.status)
        except (NotFound, _GaveUp):
            log.info("Dropped %s.", self._job_id)

    def renew(self) -> None:
        """Called from another thread, once a second. This is also how a cancel is noticed."""
        if not self._started:
            return
        job = self._backend.records.find(Job, self._job_id)
        if job and job.token == self._token:
            self._backend.fleet.renew(self._job_id, self._worker.name)
        else:
            self._superseded.set()

    def _supervise(self, job: Job) -> Message | None:
        """The child's last message, or None if we cut it short."""
        try:
            order = self._patiently(lambda: self._order(job))
        except NotFound as error:
            return Message(children.FAILED, {"code": "input_deleted", "message": error.message})
        relay = Relay(self._backend.journal, job.id)
        try:
            self._child.send(order)
            while not self._superseded.is_set() and not self._stopping.is_set():
                message = self._child.receive(timeout=0.1)
                if message and message.type in children.ENDINGS:
                    return message
                if message and message.type == "plan":
                    self._record_plan(message.read(Planned))
                relay.pass_on(message)
            return None
        finally:
            self._child.kill()
            relay.pass_on(None)

    def _order(self, job: Job) -> TrainOrder:
        records = self._backend.records
        self._backend.journal.start_over(job.id)
        return TrainOrder(
            job=job,
            device=self._worker.device.id,
            dataset=records.get(Dataset, job.spec.dataset),
            parent=records.get(Model, job.spec.model) if job.spec.model.startswith("model_") else None,
        )

    def _record_plan(self, planned: Planned) -> None:
        self._patiently(
            lambda: lifecycle.record_plan(self._backend, self._job_id, self._token, planned.plan, planned.environment)
        )

    def _record(self, ending: Message | None) -> Job:
        attempt = (self._backend, self._job_id, self._token)
        if ending is None:
            return lifecycle.requeue(*attempt, _STOPPED, counted=False)
        if ending.type == children.RESULT:
            trained = ending.read(Trained)
            return lifecycle.succeed(*attempt, trained.result, trained.files, trained.model)
        if ending.type == children.FAILED:
            return lifecycle.fail(*attempt, ending.read(Failure))
        return lifecycle.requeue(*attempt, ending.read(Failure), counted=ending.type == children.DIED)

    def _patiently(self, call: Callable[[], T]) -> T:
        while True:
            try:
                return call()
            except OUTAGE as error:
                log.warning("Waiting, with %s in hand: %s", self._job_id, error)
                if self._stopping.is_set():
                    raise _GaveUp from error
                time.sleep(1)
