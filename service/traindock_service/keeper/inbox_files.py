"""Finish inboxes' commits, and delete the files that they no longer need."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from traindock_core.entities import Inbox, Upload
from traindock_core.entities.inboxes import UNSETTLED
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.storage import Entry

from ..inboxes.lending import settle
from ..inboxes.opening import opened
from ..inboxes.snapshots import shorten_log
from ..operations.record_files import refuse_if_used


def settle_inboxes(backend: Backend) -> None:
    """Do the waiting work of each inbox that has some."""
    for inbox in backend.records.scan(Inbox, UNSETTLED):
        with suppress(NotFound, Invalid):  # it, or its dataset, has just been deleted
            settle(backend, inbox.id)
            _delete_spent_files(backend, inbox.id)
            shorten_log(backend, inbox)


def unneeded_inbox_files(backend: Backend, id: str, files: Sequence[Entry], long_ago: float) -> list[Entry]:
    """Return those of an inbox's files that it has given up, and the old ones of packs that never joined it."""
    with opened(backend, id) as current:
        packs = current.contents.packs
        needed = {file.key for pack in packs for file in pack.tables}
        needed.update(one.key for one in current.contents.images.values() if one.key)
        folders = {pack.folder for pack in packs}
    backend.records.flush()
    return [
        file
        for file in files
        if file.key not in needed and (f"{file.key.rpartition('/')[0]}/" in folders or file.modified < long_ago)
    ]


def _delete_spent_files(backend: Backend, id: str) -> None:
    with opened(backend, id) as current:
        seen, spent = current.inbox, current.contents.spent
        keys = list(spent)
    if not (seen.has_spent_files or seen.spent_uploads):
        return
    backend.records.flush()  # no file goes before the bucket knows why
    for key in keys:
        backend.storage.delete(key)
    with current.lock:
        del spent[: len(keys)]
    for upload in backend.records.find_all(Upload, seen.spent_uploads):
        with suppress(NotFound, Conflict):
            backend.records.delete(Upload, upload.id, partial(_refuse_if_needed, backend))

    def tidied(inbox: Inbox) -> Inbox:
        uploads = tuple(one for one in inbox.spent_uploads if one not in seen.spent_uploads)
        return replace(
            inbox, has_spent_files=inbox.has_spent_files and inbox.changes != seen.changes, spent_uploads=uploads
        )

    backend.records.update(Inbox, id, tidied)


def _refuse_if_needed(backend: Backend, upload: Upload) -> None:
    refuse_if_used(backend, upload)
    if upload.dataset:
        raise Conflict("upload_in_use", f"{upload.id} is kept, so that {upload.dataset} can be read again.")
