"""Keep an inbox in step with its dataset, whose versions may rename classes and correct labels, or be deleted."""

from dataclasses import replace

from traindock_core.entities import Dataset, Inbox
from traindock_core.entities.class_ids import ClassIds
from traindock_core.entities.inboxes import MOST_CLASSES, Committed, Edit, Label
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import InboxImage, rename_boxes
from traindock_core.store.versions import latest_version, versions_of

from ..operations.dataset_table import images_by_checksum
from ..operations.later_versions import latest_after
from .classes import with_renamed, with_verdicts
from .lending import belonging_to, settle
from .opening import OpenInbox, change


def latest_dataset(backend: Backend, inbox: Inbox) -> Dataset | None:
    """Return the newest ready version that stems from the inbox's own, or any newest if its own has been deleted."""
    if inbox.dataset and (own := backend.records.find(Dataset, inbox.dataset)) and own.status == "ready":
        return latest_after(backend.records, own, ready_only=True) or own
    if not (inbox.line and (newest := latest_version(backend.records, inbox.line))):
        return None
    versions = [newest] if newest.status == "ready" else versions_of(backend.records, inbox.line)
    return next((one for one in reversed(versions) if one.status == "ready"), None)


def follow_dataset(backend: Backend, id: str) -> Inbox:
    """End a commit whose dataset is ready, take over what later versions have done, and return the inbox."""
    inbox = settle(backend, id)
    latest = latest_dataset(backend, inbox)
    if (latest and latest.id) == inbox.dataset or inbox.committing or inbox.owner:
        return inbox
    return change(backend.unscoped, id, lambda current: _following(backend, current, latest))


def _following(backend: Backend, current: OpenInbox, latest: Dataset | None) -> tuple[Inbox, Edit | None]:
    if (old := current.inbox).committing:
        return old, None
    if not latest:
        return replace(old, dataset=None, line=None, class_ids=ClassIds()), None
    inbox = belonging_to(backend, old, latest)
    names = _new_names(old.class_ids, inbox.class_ids)
    inbox = with_renamed(inbox, names)
    classes = tuple(dict.fromkeys([*inbox.classes, *latest.contents.classes]))[: max(MOST_CLASSES, len(inbox.classes))]
    is_binding = latest.contents.multi_label or latest.contents.has_verdicts or inbox.has_verdicts
    task = latest.contents.task if is_binding else inbox.task
    inbox = with_verdicts(replace(inbox, classes=classes, task=task, normal_class=latest.contents.normal_class))
    labels, corrected = dict[str, Label | None](), dict[str, Committed]()
    for sha256, there in images_by_checksum(backend, latest).items():
        image = current.contents.images.get(sha256)
        if image and image.committed and there.labelled_by != "model" and _is_unchanged(image):
            had = Label(classes=tuple(sorted({names.get(one, one) for one in image.committed.classes})))
            has = Label(classes=there.classes)
            if there.boxes is not None:
                had, has = had.with_boxes(rename_boxes(image.committed.boxes or (), names)), has.with_boxes(there.boxes)
            if not image.label or had != has:
                labels[sha256], corrected[sha256] = has, Committed(has.classes, "person", has.boxes)
    return inbox, Edit(renamed=names, labels=labels, offered=corrected, is_accepted=True, holder=latest.id)


def _new_names(before: ClassIds, now: ClassIds) -> dict[str, str]:
    """Return the classes that have other names now. One whose merge has been undone has several, and stays as it is."""
    names = {id: name for name, ids in now.by_name.items() for id in ids}
    found = {old: {names[id] for id in ids if id in names} for old, ids in before.by_name.items()}
    return {old: min(new) for old, new in found.items() if len(new) == 1 and old not in new}


def _is_unchanged(image: InboxImage) -> bool:
    """Return whether nobody has answered for a committed image since. A newer answer in the inbox wins."""
    assert image.committed
    if image.committed.labelled_by == "model":
        return not image.label
    return bool(image.label and not image.label.is_skipped and image.committed.is_same_as(image.label))
