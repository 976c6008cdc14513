"""Keep a worker online, take the jobs that it is offered, and stop it on a signal."""

import logging
import os
import threading
import time
from contextlib import suppress
from dataclasses import replace

from traindock_core.entities.hardware import Worker
from traindock_core.errors import Conflict
from traindock_core.host.disk_space import require_room
from traindock_core.process.commands import stop_on_signal
from traindock_core.process.handlers import Outcome
from traindock_core.process.health import HealthFile
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.bucket_identity import FOREIGN_FILES, WRONG_BUCKET
from traindock_core.store.connection import UnsupportedRedis

from ..addresses import address_towards
from .attempt import AttemptRunner
from .peer import PeerRunner
from .queue_worker import QueueWorker

log = logging.getLogger(__name__)

LONGEST_STOP_SECONDS = 18


class WorkerLoop:
    """Runs a worker's main loop, and keeps a child process ready for the next job."""

    def __init__(self, backend: Backend, worker: Worker, child: ChildSupervisor[Outcome]) -> None:
        self._backend = backend
        self._worker = worker
        self._health = HealthFile(backend.settings)
        self._stopping = stop_on_signal()
        threading.Thread(target=self._exit_if_stop_hangs, daemon=True).start()
        self._child = child
        self._child.start()
        self._online = False
        self._attempt: AttemptRunner | None = None

    def run(self) -> None:
        """Take jobs one at a time until a signal asks the worker to stop, and then leave the fleet."""
        done = threading.Event()
        renewer = threading.Thread(target=self._renew_until, args=(done,), daemon=True)
        try:
            renewer.start()
            while not self._stopping.is_set():
                if not self._online:
                    self._join()
                try:
                    try_dispatch(self._backend)
                    QueueWorker(self._backend.redis_url, self._worker.name, self._take, self._should_listen).listen()
                except OUTAGE as error:
                    log.warning("Waiting for Redis: %s", error)
                self._stopping.wait(1)
        finally:
            done.set()
            renewer.join()
            self._child.close()
            with suppress(*OUTAGE):
                self._backend.fleet.leave(self._worker)

    def _should_listen(self) -> bool:
        return self._online and not self._stopping.is_set()

    def _exit_if_stop_hangs(self) -> None:
        """Force the process to exit if a stop takes too long, as a call to a frozen server can.

        The child then exits too, and the lease runs out.
        """
        self._stopping.wait()
        time.sleep(LONGEST_STOP_SECONDS)
        os._exit(1)

    def _join(self) -> None:
        """Bring the worker online. A dead worker's name stays taken for one lease, so wait that long for it."""
        deadline = complaint = None
        while not self._stopping.is_set():
            try:
                self._check_storage()
                if not self._worker.peer_address:  # not before Redis is there to be reached
                    address = self._backend.settings.peer_address or address_towards(self._backend.redis_url)
                    self._worker = replace(self._worker, peer_address=address)
                if self._backend.fleet.heartbeat(self._worker):
                    device = self._worker.device
                    offer = f"{device.id} ({device.name}) for {' and '.join(self._worker.runtimes)}"
                    log.info("Worker %s is online with %s.", self._worker.name, offer)
                    self._online = True
                    return
                deadline = deadline or time.monotonic() + self._backend.settings.lease_seconds + 1
                if time.monotonic() > deadline:
                    message = f"A worker named {self._worker.name} is already online. Give this one a --name."
                    raise Conflict("name_taken", message)
            except OUTAGE as error:
                code = getattr(error, "code", None)
                if code in (WRONG_BUCKET, FOREIGN_FILES) or isinstance(error, UnsupportedRedis):
                    raise
                if complaint != (complaint := code or str(error)):  # once, as its log may be on the full disk
                    log.warning("Not online yet: %s", error)
                self._stopping.wait(1.5)
            self._stopping.wait(0.5)

    def _check_storage(self) -> None:
        settings = self._backend.settings
        require_room(settings.data_dir, settings.min_free_mb)  # or it would fail one job after another
        self._backend.check_writes()

    def _renew_until(self, done: threading.Event) -> None:
        while not done.wait(min(1.0, self._backend.settings.lease_seconds / 5)):
            with suppress(*OUTAGE):
                if self._online:
                    self._backend.fleet.heartbeat(self._worker)
                    self._health.touch()
                if attempt := self._attempt:
                    attempt.renew()

    def _take(self, job_id: str) -> None:
        """Run an attempt at an offered job, or give the job back and go offline if files cannot be stored."""
        try:
            self._check_storage()
            runner = AttemptRunner if self._backend.fleet.holders([job_id]) == [self._worker.name] else PeerRunner
        except OUTAGE:  # offline until it mends, so that the job goes to a worker that can store it
            self._online = False
            with suppress(*OUTAGE):
                self._backend.fleet.leave(self._worker)
                self._backend.fleet.release(job_id, self._worker.name)
            return
        self._attempt = runner(self._backend, self._worker, job_id, self._child, self._stopping)
        try:
            self._attempt.run()
        finally:
            self._attempt = None
            with suppress(*OUTAGE):
                if self._stopping.is_set():
                    self._backend.fleet.leave(self._worker)  # or the job would be offered straight back
                self._backend.fleet.release(job_id, self._worker.name)
        if not self._stopping.is_set():
            self._child.start()
        try_dispatch(self._backend)
