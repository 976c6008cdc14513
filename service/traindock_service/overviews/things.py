"""Tell which records make one thing: a dataset's line of versions, or an inbox that has no dataset yet.

A thing is known by the id of its first version, or of its inbox. A *try* is a first version that another has replaced:
it failed, or it was read again before anything was built on it.
"""

import heapq
from collections.abc import Iterator
from itertools import groupby

from traindock_core.entities import Dataset, ImagePool, Inbox, Job, Model
from traindock_core.entities.base import text_index
from traindock_core.entities.datasets import FIRST_VERSIONS, STORED
from traindock_core.errors import NotFound
from traindock_core.store.codec import R
from traindock_core.store.records import Records
from traindock_core.store.versions import latest_version

from ..operations.searching import has_words

MOST_LISTED = 10  # of an overview's versions, tries and jobs


def thing_of(records: Records, id: str) -> str:
    """Return the thing that a dataset or an inbox belongs to. A deleted version still leads to its other versions."""
    if found := records.find(Dataset, id) or records.find(Inbox, id):
        return _thing_of(records, found)
    if records.was_deleted(Dataset, id) and latest_version(records, line := records.files_owners(Dataset, [id])[0]):
        return line
    raise NotFound(f"There is no dataset or inbox {id!r}.")


def things(records: Records, after: str | None, search: str | None) -> Iterator[str]:
    """Yield the things that were begun before `after`, and that a search finds, newest first."""

    def before(kind: type[R], index: str) -> Iterator[R]:
        return records.newest(kind, index, after and f"{kind.id_prefix}_{time_of(after)}", 200 if search else 50)

    # A line outlasts its first version. Its pool of images then leads to it.
    lines = (f"{Dataset.id_prefix}_{time_of(pool.id)}" for pool in before(ImagePool, "all"))
    firsts, inboxes = (one.id for one in before(Dataset, FIRST_VERSIONS)), (one.id for one in before(Inbox, "all"))
    for id, _ in groupby(heapq.merge(firsts, lines, inboxes, key=time_of, reverse=True)):
        own = records.find(Dataset, id) or records.find(Inbox, id)
        named = [one for one in (own, None if isinstance(own, Inbox) else latest_version(records, id)) if one]
        is_found = named and has_words(search or "", (one.id for one in named), (one.name for one in named))
        if is_found and (not own or _thing_of(records, own) == id):
            yield id


def tries_of(records: Records, own: Dataset | Inbox, thing: str) -> list[Dataset]:
    """Return the newest tries that a thing's first version, or one of its inboxes, has replaced."""
    found = records.slice(Dataset, text_index("failed", own.name), 0, MOST_LISTED, newest_first=True)
    earlier = own if isinstance(own, Dataset) else None
    while len(found) < 2 * MOST_LISTED and earlier and (earlier := records.find(Dataset, earlier.read_from or "")):
        found.append(earlier)
    return [one for one in found if one.id != thing and _thing_of(records, one) == thing]


def time_of(id: str) -> str:
    """Return the part of an id that sorts by time, whatever the kind of record."""
    return id.rpartition("_")[2]


def _thing_of(records: Records, record: Dataset | Inbox) -> str:
    while isinstance(record, Dataset):
        if record.first_version or not (replacement := _replacement_of(records, record)):
            return record.files_owner
        record = replacement
    return record.line if record.line and latest_version(records, record.line) else record.id


def _replacement_of(records: Records, first: Dataset) -> Dataset | Inbox | None:
    again = _newest(records, Dataset, f"read_from:{first.id}")
    if first.status != "failed":
        is_built_on = again and any(records.count(kind, f"line:{first.id}") for kind in (Dataset, Model, Job, Inbox))
        return None if is_built_on else again
    # The same folder keeps its name when it is mended and uploaded again, or sent to an inbox.
    by_name = text_index("name", first.name)
    inbox = _newest(records, Inbox, by_name)
    namesakes: list[Dataset | Inbox | None] = [_newest(records, Dataset, by_name), inbox]
    later = {time_of(one.id): one for one in namesakes if one and time_of(one.id) > time_of(first.id)}
    if again or later:
        return again or later[max(later)]
    if first.source == STORED:  # an inbox's first commit
        return inbox
    original = records.find(Dataset, first.read_from or "")
    return original if original and original.status == "ready" else None


def _newest(records: Records, kind: type[R], index: str) -> R | None:
    return next(iter(records.slice(kind, index, 0, 1, newest_first=True)), None)
