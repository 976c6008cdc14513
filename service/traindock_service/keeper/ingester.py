"""Ingest datasets, each in a child process, so that no upload can stall or crash the keeper."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from traindock_core.entities import Dataset, DatasetContents, Failure, Suggestion, Upload
from traindock_core.errors import DISK_FULL, Conflict, Invalid, NotFound, Unavailable
from traindock_core.process import handlers
from traindock_core.process.messages import ENDINGS, Died, Ending, Failed, Finished, Outage, Printed, Suggested
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.image_pools import with_pool

from ..operations.record_files import refuse_if_used
from .adoption import adopt_versions
from .compaction import compact
from .dataset_files import remove_unneeded_files
from .leases import leased
from .pool_editing import PoolEditor, Superseded
from .purge import purge_late_writes

log = logging.getLogger(__name__)

_STALLED = "Reading the dataset made no progress for {seconds} seconds (TRAINDOCK_STALL_SECONDS)."


class Ingester:
    """An ingester works on one dataset at a time, and keeps a child process ready for the next."""

    def __init__(self, backend: Backend, stopping: threading.Event) -> None:
        self._backend = backend
        self._stopping = stopping
        self._supervisor = ChildSupervisor(handlers.INGEST, backend.settings, forks=True)
        self._supervisor.start()

    def ingest_next(self) -> None:
        """Ingest the oldest waiting dataset whose line nobody else is working on, and then dispatch jobs."""
        backend = self._backend
        for waiting in backend.records.scan(Dataset, "ingesting"):
            with leased(backend, waiting.files_owner) as is_ours:
                if is_ours:
                    try:
                        self._ingest(waiting)
                    except (NotFound, Superseded):
                        if backend.records.was_deleted(Dataset, waiting.id):
                            purge_late_writes(backend, waiting)
                        try_dispatch(backend)
                    return

    def _ingest(self, waiting: Dataset) -> None:
        backend, id, token = self._backend, waiting.id, secrets.token_hex(12)
        # The pool is claimed first. So if the dataset is deleted from here on, its purge supersedes this editor.
        editor = PoolEditor(backend, waiting.files_owner, waiting.project) if waiting.parent else None
        dataset = backend.records.update(
            Dataset, id, lambda old: replace(old, token=token) if old.status == "ingesting" else old
        )
        if dataset.token != token:
            return
        suggestions: list[Suggestion] = []
        order = handlers.IngestOrder(dataset=dataset, prefix=f"{Dataset.prefix(id)}{token}/")
        ending = self._make_version(order, editor) if editor else self._supervise(order, suggestions)
        if ending is None:
            return
        if isinstance(ending, Outage):
            raise Unavailable(ending.failure.code, ending.failure.message)
        dataset = backend.records.update(
            Dataset, id, lambda old: self._ended(old, ending, suggestions) if old.token == token else old
        )
        try_dispatch(backend)
        if dataset.status != "ingesting":
            log.info("The dataset %s is %s.", id, dataset.status)
            backend.storage.delete(Dataset.upload_key(id))
        if dataset.status == "ready" and dataset.upload and dataset.parent:  # a first version's is kept, to read again
            with suppress(NotFound, Conflict):
                backend.records.delete(Upload, dataset.upload, partial(refuse_if_used, backend))
        if dataset.status == "ready" and editor:
            compact(editor, dataset.contents.images)
            remove_unneeded_files(backend, editor.line)

    def _make_version(self, order: handlers.IngestOrder, editor: PoolEditor) -> Ending[DatasetContents] | None:
        """Have the child make a later version, and save its images in the pool before the version can be used."""
        records, dataset = self._backend.records, order.dataset
        try:
            # A lone first version has all of its line's images, so it can stay as it is if the change fails.
            later = () if editor.pool.is_complete else records.scan(Dataset, Dataset.line_index(editor.line))
            if any(one.status == "ready" for one in later):
                adopt_versions(editor)
                editor.save()
            inputs = tuple(with_pool(records, one) for one in records.find_all(Dataset, sorted(dataset.inputs)))
            ending = self._supervise(replace(order, shard_prefix=editor.prefix, versions=inputs), [])
            if not isinstance(ending, Finished):
                editor.require_claim()  # or the child may have failed because another editor replaced a file
                return ending
            adopt_versions(editor)  # which leaves the pool incomplete, so the child's shards are safe until it is saved
            contents = editor.add_version(dataset, ending.value)
            editor.save()
        except Invalid as error:
            return Failed(Failure(error.code, error.message))
        return Finished(contents)

    def _supervise(self, order: handlers.IngestOrder, suggestions: list[Suggestion]) -> Ending[DatasetContents] | None:
        """Return how the child ended, or None if the keeper is stopping or another has taken the dataset over.

        What the child suggests is added to `suggestions`.
        """
        backend, dataset, check_at = self._backend, order.dataset, 0.0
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
                if time.monotonic() >= check_at:
                    check_at = time.monotonic() + min(1.0, backend.settings.lease_seconds / 5)
                    with suppress(*OUTAGE):
                        if backend.records.get(Dataset, dataset.id).token != dataset.token:
                            break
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
