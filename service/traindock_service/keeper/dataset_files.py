"""Delete the files of a line that nothing needs any more, once no job can still fetch them.

A file that no record names is never named again. But a job that was already running may have been told of it. So the
file is *retired*, and waits for exactly those jobs. Only Redis lists retired files: if it loses the list, they are
found again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from traindock_core.entities import Dataset, ImagePool, Job
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.pool_table import CONTENTS, PoolContents
from traindock_core.store.storage import Entry
from traindock_core.store.storage.ownership import own_entries
from traindock_core.store.storage.transfer import read_whole
from traindock_core.store.versions import versions_of

_RETIRED = "td:retired"  # line -> `Retired`


@dataclass(frozen=True)
class Retired:
    """These files wait for some attempts to end."""

    keys: list[str]
    attempts: set[str]  # their tokens
    versions: list[str]  # the deleted ones of which nothing is left in the pool once the files are gone


def remove_unneeded_files(backend: Backend, line: str, deleted: Sequence[str] = ()) -> bool:
    """Delete a line's unneeded files, or retire them for some deleted versions. Return whether none is left."""
    if backend.redis.hexists(_RETIRED, line):
        return False  # their turn comes after those files
    unneeded = unneeded_files(backend, line, list(own_entries(backend.storage, Dataset.prefix(line))))
    if unneeded is None:
        return False
    keys = [file.key for file in unneeded]
    if keys and (attempts := reading_attempts(backend, line)):  # an attempt that starts later never hears of them
        backend.redis.hset(_RETIRED, line, msgspec.json.encode(Retired(keys, attempts, list(deleted))).decode())
        return False
    _delete(backend, keys)
    return True


def retired_files(backend: Backend) -> dict[str, Retired]:
    """Return the files that wait, by line."""
    found: Any = backend.redis.hgetall(_RETIRED)
    return {line.decode(): msgspec.json.decode(body, type=Retired) for line, body in found.items()}


def remove_retired_files(backend: Backend, line: str, retired: Retired) -> bool:
    """Delete retired files if their attempts have ended, and return whether that was done."""
    if retired.attempts & reading_attempts(backend, line):
        return False
    _delete(backend, retired.keys)
    backend.redis.hdel(_RETIRED, line)
    return True


def unneeded_files(backend: Backend, id: str, files: Sequence[Entry]) -> list[Entry] | None:
    """Return those of the files under a dataset's id, listed beforehand, that nothing names or is writing.

    Return None if that cannot be told at the moment.
    """
    records = backend.records
    line = dataset.files_owner if (dataset := records.find(Dataset, id)) else id
    pool = records.find(ImagePool, ImagePool.id_for(line))
    if pool and not pool.is_complete:
        return None
    # Until a line has a pool, the files of all its versions lie under the first version's id.
    owners = records.find_all(Dataset, [id]) if pool else versions_of(records, id)
    if any(one.status == "ingesting" or (one.contents.is_pooled and not pool) for one in owners):
        return None  # a pool whose record is lost must not take its shards with it
    named = [file for one in owners for file in one.contents.files]
    if pool and id == line:
        contents = next(file for file in pool.files if file.name == CONTENTS)
        try:
            named += [*pool.files, *PoolContents.decode(read_whole(backend.storage, contents)).files.values()]
        except (Invalid, NotFound):  # replaced meanwhile, or damaged
            return None
    keys, being_written = {file.key for file in named}, (f"{Dataset.prefix(line)}{pool.token}/",) if pool else ()
    if not (unneeded := [file for file in files if file.key not in keys and not file.key.startswith(being_written)]):
        return []
    if not pool and records.find(ImagePool, ImagePool.id_for(line)):
        return None  # an adoption began while the versions were read
    records.flush()  # the bucket's copies of the records must not name a file that goes
    return unneeded


def reading_attempts(backend: Backend, line: str) -> set[str]:
    """Return the tokens of the running jobs that read a version of a line."""
    jobs = list(backend.records.scan(Job, "running"))
    datasets = backend.records.find_all(Dataset, list({job.spec.dataset for job in jobs if job.spec.dataset}))
    versions = {one.id for one in datasets if one.files_owner == line}
    return {str(job.token) for job in jobs if job.spec.dataset in versions}


def _delete(backend: Backend, keys: Sequence[str]) -> None:
    for key in keys:
        backend.storage.delete(key)
