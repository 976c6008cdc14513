"""Replace an inbox's long log with a snapshot. Its size then follows what it holds, and not what it has ever held."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Inbox, InboxChange, Job
from traindock_core.entities.inboxes import CHANGES_BETWEEN_SNAPSHOTS, Pack
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import new_folder, read_rows, write_pack

from .opening import OpenInbox, change, opened

_FEWEST_IN_A_KEPT_PACK = 200
_IMAGES_FOR_A_CHANGE = 20  # so that a large inbox is written whole less often


def shorten_log(backend: Backend, inbox: Inbox) -> None:
    """Take the next step, if one is due: make a snapshot, or erase what the last one has replaced.

    A job reads the log that it began with, and a later attempt looks there for its own packs. So this waits for jobs.
    """
    if backend.records.count(Job, f"using:{inbox.id}"):
        return
    if inbox.has_spent_changes:
        _erase_spent_changes(backend, inbox.id)
    elif inbox.changes >= inbox.snapshot_due:
        with opened(backend, inbox.id) as current:
            packs, wanted = list(current.contents.packs), {*current.contents.images, *current.contents.examples}
        kept, features, fingerprints = _merge_features(backend, packs, wanted)

        def snapshot(current: OpenInbox) -> tuple[Inbox, Pack | None]:
            old, contents = current.inbox, current.contents
            if contents.packs != packs:  # which may have features
                return old, None
            whole = replace(contents, last=None, packs=kept, added_by={})
            due = old.changes + max(CHANGES_BETWEEN_SNAPSHOTS, len(contents.images) // _IMAGES_FOR_A_CHANGE)
            new = replace(old, first_change=old.changes + 1, snapshot_due=due, has_spent_changes=True)
            return new, write_pack(backend.storage, new_folder(old.id), whole, features, fingerprints)

        change(backend, inbox.id, snapshot)


def _merge_features(
    backend: Backend, packs: list[Pack], wanted: set[str]
) -> tuple[list[Pack], NDArray[np.void] | None, NDArray[np.void] | None]:
    """Return the large packs whose features are all wanted, and the wanted features and fingerprints of the others."""
    kept, features, fingerprints = [], [], []
    for pack in packs:
        if pack.features and pack.fingerprints:
            rows = read_rows(backend.storage, pack.fingerprints)
            is_wanted = np.array([one.hex() in wanted for one in rows["sha256"].tolist()], np.bool_)
            if is_wanted.all() and len(rows) >= _FEWEST_IN_A_KEPT_PACK and not pack.is_snapshot:
                kept.append(pack)
            elif is_wanted.any():
                features.append(read_rows(backend.storage, pack.features)[is_wanted])
                fingerprints.append(rows[is_wanted])
    return (kept, np.concatenate(features), np.concatenate(fingerprints)) if features else (kept, None, None)


def _erase_spent_changes(backend: Backend, id: str) -> None:
    with opened(backend, id) as current:
        first, needed = (
            current.inbox.first_change,
            {file.key for pack in current.contents.packs for file in pack.tables},
        )
    backend.records.flush()  # nothing goes before the bucket has the snapshot
    for spent in (one for one in backend.records.scan(InboxChange, f"inbox:{id}") if one.number < first):
        for file in spent.pack.tables if spent.pack else ():
            if file.key not in needed:
                backend.storage.delete(file.key)
        backend.records.erase(spent)
    backend.records.update(Inbox, id, lambda old: replace(old, has_spent_changes=old.first_change != first))
