"""Ingest datasets, each in a child process, so that no upload can stall or crash the keeper."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from traindock_core.entities import Dataset, DatasetContents, Suggestion, Upload
from traindock_core.errors import DISK_FULL, Conflict, NotFound, Unavailable
from traindock_core.process import tasks
from traindock_core.process.messages import ENDINGS, Died, Ending, Failed, Finished, Outage, Printed, Suggested
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.versions import versions_of

from ..operations.record_files import refuse_if_used
from .dataset_files import remove_unneeded_files

log = logging.getLogger(__name__)

_STALLED = "Reading the dataset made no progress for {seconds} seconds (TRAINDOCK_STALL_SECONDS)."


class Ingester:
    """An ingester works on one dataset at a time, and keeps a child process ready for the next."""

    def __init__(self, backend: Backend, stopping: threading.Event) -> None:
        self._backend = backend
        self._stopping = stopping
        self._name = f"ingest:{secrets.token_hex(6)}"
        self._supervisor = ChildSupervisor(tasks.INGEST, backend.settings)
        self._supervisor.start()

    def ingest_next(self) -> None:
        """Ingest the oldest waiting dataset that no other ingester holds, and then dispatch jobs."""
        backend = self._backend
        for waiting in backend.records.scan(Dataset, "ingesting"):
            if backend.fleet.reserve(waiting.id, self._name):
                try:
                    self._ingest(waiting.id)
                except NotFound:  # deleted meanwhile, and perhaps purged before the child's last write
                    remove_unneeded_files(backend, waiting.files_owner)
                finally:
                    backend.fleet.release(waiting.id, self._name)
                try_dispatch(backend)
                return

    def _ingest(self, id: str) -> None:
        records, token = self._backend.records, secrets.token_hex(12)
        dataset = records.update(
            Dataset, id, lambda old: replace(old, token=token) if old.status == "ingesting" else old
        )
        suggestions: list[Suggestion] = []
        if dataset.token != token or (ending := self._supervise(dataset, suggestions)) is None:
            return
        if isinstance(ending, Outage):
            raise Unavailable(ending.failure.code, ending.failure.message)
        dataset = records.update(
            Dataset, id, lambda old: self._ended(old, ending, suggestions) if old.token == token else old
        )
        if dataset.status != "ingesting":
            log.info("The dataset %s is %s.", id, dataset.status)
            self._backend.storage.delete(Dataset.upload_key(id))
        if dataset.status == "ready" and dataset.upload:
            with suppress(NotFound, Conflict):
                records.delete(Upload, dataset.upload, partial(refuse_if_used, self._backend))

    def _supervise(self, dataset: Dataset, suggestions: list[Suggestion]) -> Ending[DatasetContents] | None:
        """Return how the child ended, or None if the keeper is stopping or another has taken the dataset over.

        What the child suggests is added to `suggestions`.
        """
        backend, renew_at = self._backend, 0.0
        line = dataset.files_owner
        order = tasks.IngestOrder(
            dataset=dataset,
            prefix=f"{Dataset.prefix(line)}{dataset.token}/",
            versions=tuple(one for one in versions_of(backend.records, line) if one.status == "ready"),
        )
        try:
            for message in self._supervisor.watch(order, backend.settings.stall_seconds, _STALLED):
                if isinstance(message, ENDINGS):
                    return message
                if isinstance(message, Printed):
                    log.info("%s: %r", dataset.id, message.line)
                if isinstance(message, Suggested):
                    suggestions += message.suggestions
                if self._stopping.is_set():
                    break
                if time.monotonic() >= renew_at:
                    renew_at = time.monotonic() + min(1.0, backend.settings.lease_seconds / 5)
                    with suppress(*OUTAGE):
                        if backend.records.get(Dataset, dataset.id).token != dataset.token:
                            break
                        backend.fleet.renew(dataset.id, self._name)
            return None
        finally:
            self._supervisor.kill()
            self._supervisor.start()

    def _ended(self, dataset: Dataset, ending: Ending[DatasetContents], suggestions: list[Suggestion]) -> Dataset:
        dataset = replace(dataset, token=None, attempt=dataset.attempt + 1)
        if isinstance(ending, Finished):
            return replace(dataset, status="ready", contents=ending.value)
        if not isinstance(ending, Failed | Died):
            return dataset
        may_pass = isinstance(ending, Died) or ending.failure.code == DISK_FULL
        if may_pass and dataset.attempt < self._backend.settings.max_attempts:
            return dataset
        return replace(dataset, status="failed", error=ending.failure, suggestions=tuple(suggestions))
