"""Store each image once. After a commit, an inbox reads its images from the dataset, and deletes its own files."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import partial

from traindock_core.entities import Dataset, Inbox, StoredFile, now
from traindock_core.entities.inboxes import Edit, Pack
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import InboxImage, new_folder, write_pack
from traindock_core.store.versions import versions_of

from ..operations import datasets
from ..operations.dataset_table import images_by_checksum
from ..operations.record_files import refuse_if_worked_on
from .images import read
from .opening import OpenInbox, change, opened

_TIME_TO_CREATE = timedelta(minutes=10)  # after which a commit that has made no dataset is taken to have died
_RETURNED_AT_ONCE = 1000
_COPIES_AT_ONCE = 8


def settle(backend: Backend, id: str) -> Inbox:
    """End an inbox's commit, if its dataset has become ready or has failed. Return the inbox."""
    inbox, records = backend.records.get(Inbox, id), backend.records
    if not (inbox.committing and inbox.committing_since):
        return inbox
    dataset = records.find(Dataset, inbox.committing)
    is_young = now() - inbox.committing_since < _TIME_TO_CREATE and not records.was_deleted(Dataset, inbox.committing)
    if dataset.status == "ingesting" if dataset else is_young:
        return inbox
    if not dataset or dataset.status == "failed":
        return abandon(backend, id, inbox.committing)
    rows = {sha256: one.row for sha256, one in images_by_checksum(backend, dataset).items()}

    def accept(current: OpenInbox) -> tuple[Inbox, Edit | None]:
        if current.inbox.committing != dataset.id:
            return current.inbox, None
        new, edit = _lent(current, dataset.id, rows)
        new = replace(belonging_to(backend, new, dataset), committing=None, committing_since=None)
        return new, replace(edit, is_accepted=True)

    return change(backend.unscoped, id, accept)


def belonging_to(backend: Backend, inbox: Inbox, dataset: Dataset) -> Inbox:
    """Return the inbox as one of this version. Its task is then settled."""
    ids = datasets.class_ids(backend, dataset)
    inbox = replace(inbox, normal_class=dataset.contents.normal_class)
    return replace(inbox, dataset=dataset.id, line=dataset.files_owner, class_ids=ids, is_task_stated=True)


def abandon(backend: Backend, id: str, dataset_id: str) -> Inbox:
    """End a commit that has made no dataset. Its images stay as they were."""

    def withdraw(current: OpenInbox) -> tuple[Inbox, Edit | None]:
        if current.inbox.committing != dataset_id:
            return current.inbox, None
        return replace(current.inbox, committing=None, committing_since=None), Edit(offered={})

    return change(backend.unscoped, id, withdraw)


def delete_dataset(backend: Backend, id: str) -> None:
    """Delete a dataset. An inbox that reads images from it first finds them in another version, or copies them."""
    dataset = backend.records.get(Dataset, id)
    for inbox in list(backend.records.scan(Inbox, f"using:{id}")):
        refuse_if_worked_on(backend, dataset)
        _take_back(backend.unscoped, inbox.id, dataset)
    datasets.delete(backend, id)


def _take_back(backend: Backend, id: str, dataset: Dataset) -> None:
    others = [one for one in versions_of(backend.records, dataset.files_owner) if one.id != dataset.id]
    other = next((one for one in reversed(others) if one.status == "ready"), None)
    with opened(backend, id) as current:
        lent = _lent_to(current, dataset.id)
        images, newest = current.contents.images.values(), other.id if other else ""
        undone = tuple(one.sha256 for one in images if (one.committed_to or "") > newest)
    if undone:  # no version is left that has their labels, so the next commit must give those again
        change(backend, id, lambda current: (current.inbox, Edit(uncommitted=undone)))
    if other:
        there = images_by_checksum(backend, other)
        rows = {one.sha256: there[one.sha256].row for one in lent if one.sha256 in there}  # a commit may need the rest
        change(backend, id, partial(_lent, dataset_id=other.id, rows=rows))
        lent = [one for one in lent if one.sha256 not in rows]
    copy_back(backend, id, lent)


def copy_back(backend: Backend, id: str, lent: Sequence[InboxImage]) -> None:
    """Give an inbox its own files again, for some images that it reads from datasets."""
    for start in range(0, len(lent), _RETURNED_AT_ONCE):
        folder = new_folder(id)
        with ThreadPoolExecutor(_COPIES_AT_ONCE) as pool:
            files = tuple(pool.map(partial(_copy, backend, folder), lent[start : start + _RETURNED_AT_ONCE]))
        change(backend, id, partial(_returned, backend, folder, files))
    change(backend, id, lambda current: (replace(current.inbox, holders=tuple(sorted(current.contents.holders))), None))


def _lent_to(current: OpenInbox, dataset_id: str) -> list[InboxImage]:
    return [replace(one) for one in current.contents.images.values() if one.place and one.place[0] == dataset_id]


def _lent(current: OpenInbox, dataset_id: str, rows: dict[str, int]) -> tuple[Inbox, Edit]:
    """Return the change after which a dataset is read for all the images that it has."""
    images = current.contents.images
    held = {sha256: rows[sha256] for sha256 in images if sha256 in rows}
    holders = {one.place[0] for one in images.values() if one.place and one.sha256 not in held}
    holders.update([dataset_id] if held else [])
    return replace(current.inbox, holders=tuple(sorted(holders))), Edit(holder=dataset_id, held=held)


def _copy(backend: Backend, folder: str, image: InboxImage) -> StoredFile:
    backend.storage.write(folder + image.sha256, read(backend, image))
    return replace(image, key=folder + image.sha256).file


def _returned(backend: Backend, folder: str, files: tuple[StoredFile, ...], current: OpenInbox) -> tuple[Inbox, Pack]:
    """An image that was deleted meanwhile stays deleted."""
    kept = tuple(file for file in files if file.sha256 in current.contents.images)
    return current.inbox, write_pack(backend.storage, folder, Edit(added=kept))
