"""Move a finished job's journal from Redis to one file in the bucket, and read it from there."""

import gzip
import hashlib
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from ..entities import Job, StoredFile
from ..errors import Invalid, NotFound
from ..formats import FORMAT
from ..migrations import migrated
from .backend import Backend
from .journal import Event, Journal
from .storage import Storage

_SECONDS_FOR_READERS = 5  # that have the job's record from just before the move


@dataclass(frozen=True, kw_only=True)
class ArchivedJournal:
    """This is the content of a job's `journal-….json.gz`."""

    format: int = FORMAT
    events: list[Event]
    epochs: list[dict[str, Any]]
    curve: list[dict[str, Any]]
    log: list[str]

    def events_after(self, after: str | None) -> list[Event]:
        """Return the events that follow the one with this id."""
        return [event for event in self.events if _position(event.id) > _position(after or "0-0")]


def archive_journal(backend: Backend, job_id: str) -> None:
    """Move a finished job's journal to the bucket. Two keepers can safely do so at once."""
    journal = backend.journal
    content = ArchivedJournal(
        events=journal.events(job_id, None, None),
        epochs=journal.epochs(job_id),
        curve=journal.curve(job_id),
        log=journal.log_lines(job_id),
    )
    (progress,) = journal.progress([job_id])
    body = gzip.compress(msgspec.json.encode(content), mtime=0)
    sha256 = hashlib.sha256(body).hexdigest()
    # Named by its content, so that a keeper which comes late cannot overwrite it with an emptied journal.
    key = f"{Job.prefix(job_id)}journal-{sha256[:12]}.json.gz"
    file = StoredFile(name="journal.json.gz", key=key, size=len(body), sha256=sha256)
    backend.storage.write(key, body)
    try:
        backend.records.update(
            Job,
            job_id,
            lambda job: job if job.journal else replace(job, journal=file, last_progress=progress),
            also=lambda pipe, *_: Journal(pipe).forget_after(job_id, _SECONDS_FOR_READERS),
        )
    except NotFound:  # deleted meanwhile, and perhaps purged before this write
        backend.storage.delete(Job.prefix(job_id))


def read_archive(storage: Storage, file: StoredFile) -> ArchivedJournal:
    """Return a journal that has been moved to the bucket. Raise `Invalid` if the file is damaged."""
    body = b"".join(storage.read(file.key))
    if hashlib.sha256(body).hexdigest() != file.sha256:
        raise Invalid("corrupt_file", f"{file.key} in the storage does not match its checksum.")
    return msgspec.convert(migrated("journal", msgspec.json.decode(gzip.decompress(body)), file.key), ArchivedJournal)


def _position(event_id: str) -> list[int]:
    return [int(part) for part in event_id.split("-")]
