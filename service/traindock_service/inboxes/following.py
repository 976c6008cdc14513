"""Keep an inbox's classes in step with those of its dataset, whose versions may rename and add some."""

from dataclasses import replace

from traindock_core.entities import Dataset, Inbox
from traindock_core.entities.inboxes import MOST_CLASSES, Edit
from traindock_core.store.backend import Backend
from traindock_core.store.versions import latest_version, versions_of

from .classes import with_renamed
from .lending import settle
from .opening import OpenInbox, change


def latest_dataset(backend: Backend, inbox: Inbox) -> Dataset | None:
    """Return the newest ready version of the inbox's dataset."""
    if not (inbox.line and (newest := latest_version(backend.records, inbox.line))):
        return None
    versions = [newest] if newest.status == "ready" else versions_of(backend.records, inbox.line)
    return next((one for one in reversed(versions) if one.status == "ready"), None)


def follow_dataset(backend: Backend, id: str) -> Inbox:
    """End a commit whose dataset is ready, take over what later versions have done to classes, and return the inbox."""
    inbox = settle(backend, id)
    latest = latest_dataset(backend, inbox)
    if (latest and latest.id) == inbox.dataset or inbox.committing or inbox.owner:
        return inbox
    return change(backend.unscoped, id, lambda current: _following(backend, current, latest))


def _following(backend: Backend, current: OpenInbox, latest: Dataset | None) -> tuple[Inbox, Edit | None]:
    if (inbox := current.inbox).committing:
        return inbox, None
    if not latest:
        return replace(inbox, dataset=None, line=None), None
    by_id, later = {one.id: one for one in versions_of(backend.records, latest.files_owner)}, []
    version: Dataset | None = latest
    while version and version.id > str(inbox.dataset):
        later.append(version.contents.changes.renamed_classes if version.contents.changes else {})
        version = by_id.get(version.parent or "")
    names = {name: name for name in inbox.classes}
    for renamed in reversed(later):
        names = {old: renamed.get(new, new) for old, new in names.items()}
    names = {old: new for old, new in names.items() if old != new}
    inbox = with_renamed(inbox, names)
    classes = tuple(dict.fromkeys([*inbox.classes, *latest.contents.classes]))[: max(MOST_CLASSES, len(inbox.classes))]
    return replace(inbox, dataset=latest.id, classes=classes), Edit(renamed=names) if names else None
