"""Free the files of a dataset's versions once none of them needs a file. All lie under the first version's prefix."""

from collections.abc import Sequence

from traindock_core.entities import Dataset, Job
from traindock_core.store.backend import Backend
from traindock_core.store.storage import Entry
from traindock_core.store.storage.ownership import own_entries
from traindock_core.store.versions import versions_of


def remove_unneeded_files(backend: Backend, line: str) -> bool:
    """Delete the files that no version needs. Return False, having done nothing, if they may still be read."""
    if is_being_read(backend, versions_of(backend.records, line)):  # to spare the bucket a listing
        return False
    unneeded = unneeded_files(backend, line, list(own_entries(backend.storage, Dataset.prefix(line))))
    for file in unneeded or ():
        backend.storage.delete(file.key)
    if unneeded is not None and not versions_of(backend.records, line):
        backend.storage.delete(Dataset.prefix(line))  # for the empty folders
    return unneeded is not None


def unneeded_files(backend: Backend, line: str, files: Sequence[Entry]) -> list[Entry] | None:
    """Return those of some files, listed beforehand, that no version needs. Return None if they may still be read."""
    versions = versions_of(backend.records, line)
    if is_being_read(backend, versions):
        return None
    if versions:
        backend.records.flush()  # the bucket's copies of the records must not name a file that goes
    named = {file.key for one in versions for file in one.contents.files}
    being_written = tuple(f"{Dataset.prefix(line)}{one.token}/" for one in versions if one.token)
    return [file for file in files if file.key not in named and not file.key.startswith(being_written)]


def is_being_read(backend: Backend, versions: Sequence[Dataset]) -> bool:
    """Return whether an ingest or a running job may hold an older list of the versions' files."""
    ids = {one.id for one in versions}
    return any(one.status == "ingesting" for one in versions) or (
        bool(ids) and any(job.spec.dataset in ids for job in backend.records.scan(Job, "running"))
    )
