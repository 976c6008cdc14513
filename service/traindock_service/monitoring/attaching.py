"""Check the inbox and the shadow that an endpoint is given."""

from dataclasses import replace

from traindock_core.entities import EXPORT_FORMATS, Dataset, Inbox, Job, Model, now
from traindock_core.entities.inboxes import MOST_CLASSES
from traindock_core.errors import Conflict, Invalid
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import require_sound_export

from ..inboxes.classes import with_classes
from ..inboxes.lending import belonging_to
from ..inboxes.opening import OpenInbox, change, is_owned, opened


def require_inbox(backend: Backend, id: str, model: Model) -> None:
    """Raise unless an inbox can take the photos of a model."""
    if not (inbox := backend.records.find(Inbox, id)):
        raise Invalid("unknown_inbox", f"inbox: There is no inbox {id!r}. Give an inbox's id.", field="inbox")
    if is_owned(backend, inbox):
        raise Conflict("inbox_owned", f"{id} holds the training images of another API's project. Make a new inbox.")
    with opened(backend, id) as current:
        lacks_boxes = model.has_boxes and any(
            one.label and one.label.classes for one in current.contents.images.values()
        )
    if inbox.task != model.task and (inbox.is_task_stated or inbox.multi_label or lacks_boxes):
        message = f"inbox: The task of {id} is {inbox.task}, and that of the live model is {model.task}."
        raise Invalid("label_kind_mismatch", message, field="inbox")


def prepare_inbox(backend: Backend, id: str, model: Model) -> None:
    """Give an inbox with no dataset that of the model, or a retraining would learn from the captured photos alone.

    So too if the model is of a later upload, while the inbox has committed nothing.
    """
    dataset = None if is_of_adapter(backend, model) else backend.records.find(Dataset, model.dataset or "")

    def prepared(current: OpenInbox) -> tuple[Inbox, None]:
        inbox = current.inbox
        has_committed = inbox.committing or any(one.committed for one in current.contents.images.values())
        if has_committed or (inbox.line and not is_of_later_upload(model, inbox)):
            return inbox, None
        inbox = replace(inbox, task=model.task, is_task_stated=True)
        if len(model.classes) + len(inbox.classes) <= MOST_CLASSES:
            inbox = with_classes(inbox, model.classes, "inbox")
        return belonging_to(backend, inbox, dataset) if dataset else inbox, None

    change(backend, id, prepared)


def apply_caps_again(backend: Backend, id: str) -> None:
    """Have the keeper check an inbox's captured photos against caps that have changed."""
    backend.unscoped.records.update(Inbox, id, lambda old: replace(old, expires_at=now()) if old.expires_at else old)


def is_of_later_upload(model: Model, inbox: Inbox) -> bool:
    """Return whether a model learned from another dataset than an inbox's, which was made later. Ids sort by time."""
    return bool(inbox.line and (model.first_version or model.dataset or "") > inbox.line)


def is_of_adapter(backend: Backend, model: Model) -> bool:
    """Return whether another API's project trained a model. Only that API may make versions of its dataset."""
    job, dataset = backend.records.find(Job, model.job), backend.records.find(Dataset, model.dataset or "")
    if job and "custom_vision_project" in job.metadata:
        return True
    return dataset is not None and any(
        is_owned(backend, one) for one in backend.records.scan(Inbox, f"line:{dataset.files_owner}")
    )


def require_shadow(shadow: Model, live: Model) -> None:
    """Raise unless a model can answer beside the live one."""
    require_sound_export(shadow)
    faults = {
        f"{shadow.id} is the live model": shadow.id == live.id,
        f"The task of {shadow.id} is {shadow.task}, and that of the live model is {live.task}": shadow.task
        != live.task,
        f"The server cannot run {shadow.id}": not EXPORT_FORMATS[shadow.engine].is_servable,
    }
    if fault := next((words for words, applies in faults.items() if applies), None):
        raise Invalid("invalid_request", f"shadow: {fault}. Give another model.", field="shadow")
