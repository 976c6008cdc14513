"""Ingesting datasets, each in a child, so that no upload can stall or crash the keeper."""

import logging
import math
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from traindock_core import children, orders
from traindock_core.backend import OUTAGE, Backend
from traindock_core.children import Child, Message
from traindock_core.dispatch import try_dispatch
from traindock_core.entities import Dataset, DatasetContents, Failure, Upload
from traindock_core.errors import Conflict, NotFound, Unavailable

from ..operations.usage import refuse_if_used

log = logging.getLogger(__name__)


class Ingester:
    def __init__(self, backend: Backend, stopping: threading.Event) -> None:
        self._backend = backend
        self._stopping = stopping
        self._name = f"ingest:{secrets.token_hex(6)}"
        self._child = self._spawn()

    def ingest_next(self) -> None:
        backend = self._backend
        for waiting in backend.records.scan(Dataset, "ingesting"):
            if backend.fleet.reserve(waiting.id, self._name):
                try:
                    self._ingest(waiting.id)
                except NotFound:  # deleted meanwhile, and perhaps purged before the child's last write
                    backend.storage.delete(Dataset.prefix(waiting.id))
                finally:
                    backend.fleet.release(waiting.id, self._name)
                try_dispatch(backend)
                return

    def _ingest(self, id: str) -> None:
        records, token = self._backend.records, secrets.token_hex(12)
        dataset = records.update(
            Dataset, id, lambda old: replace(old, token=token) if old.status == "ingesting" else old
        )
        if dataset.token != token or (ending := self._supervise(dataset)) is None:
            return
        if ending.type == children.OUTAGE:
            failure = ending.read(Failure)
            raise Unavailable(failure.code, failure.message)
        dataset = records.update(Dataset, id, lambda old: self._ended(old, ending) if old.token == token else old)
        if dataset.status != "ingesting":
            log.info("The dataset %s is %s.", id, dataset.status)
            self._backend.storage.delete(Dataset.upload_key(id))
        if dataset.status == "ready" and dataset.upload:
            with suppress(NotFound, Conflict):
                records.delete(Upload, dataset.upload, partial(refuse_if_used, self._backend))

    def _supervise(self, dataset: Dataset) -> Message | None:
        backend = self._backend
        child = self._child if self._child.alive else self._spawn()
        try:
            child.send(orders.IngestOrder(dataset=dataset, prefix=f"{Dataset.prefix(dataset.id)}{dataset.token}/"))
            limit = backend.settings.stall_seconds
            renew_at, stalled_at = 0.0, time.monotonic() + limit
            while not self._stopping.is_set():
                if message := child.receive(timeout=0.2):
                    if message.type in children.ENDINGS:
                        return message
                    if message.type == children.LOG:
                        log.info("%s: %r", dataset.id, message.data)
                    else:
                        stalled_at = math.inf if message.type == orders.STORING else time.monotonic() + limit
                elif time.monotonic() > stalled_at:
                    words = f"Reading the dataset made no progress for {limit:g} seconds (TRAINDOCK_STALL_SECONDS)."
                    return Message(children.DIED, {"code": "stalled", "message": words})
                if time.monotonic() >= renew_at:
                    renew_at = time.monotonic() + min(1.0, backend.settings.lease_seconds / 5)
                    with suppress(*OUTAGE):
                        if backend.records.get(Dataset, dataset.id).token != dataset.token:
                            break
                        backend.fleet.renew(dataset.id, self._name)
            return None
        finally:
            child.kill()
            self._child = self._spawn()

    def _spawn(self) -> Child:
        """Ahead of need, so that its imports are done. It ends with the keeper."""
        return Child(orders.INGEST, self._backend.settings, children.ONE_BLAS_THREAD)

    def _ended(self, dataset: Dataset, ending: Message) -> Dataset:
        dataset = replace(dataset, token=None, attempt=dataset.attempt + 1)
        if ending.type == children.RESULT:
            return replace(dataset, status="ready", contents=ending.read(DatasetContents))
        if ending.type == children.DIED and dataset.attempt < self._backend.settings.max_attempts:
            return dataset
        return replace(dataset, status="failed", error=ending.read(Failure))
