"""Move the journals of finished jobs to the bucket, so that they outlive Redis and take none of its memory."""

import time

from traindock_core.entities.jobs import UNARCHIVED
from traindock_core.store.backend import Backend
from traindock_core.store.journal_archive import archive_journal

_SECONDS_FOR_LAST_REPORTS = 2.0  # a worker notices a cancel within one


def archive_journals(backend: Backend) -> None:
    """Archive the journals of some jobs that have finished, the oldest first."""
    for job in backend.queue.due(UNARCHIVED, time.time() - _SECONDS_FOR_LAST_REPORTS):
        archive_journal(backend, job.id)
